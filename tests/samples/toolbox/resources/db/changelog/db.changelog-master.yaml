databaseChangeLog:
  - includeAll:
      path: db/changelog/absolute/
  - includeAll:
      path: relative/
      relativeToChangelogFile: true
