#!/usr/bin/env bash
# Takes a folder with a subfolder for each target, and the folder for the release's files.
# In a subfolder, `repository` is what the target's binary wrote with `bootpack init repository`,
# and `third-party-licenses` is what scripts/collect-licenses wrote on the machine that built it.
set -euo pipefail

checkout=$(realpath "$(dirname "$0")/..")
parts=$(realpath "$1")
mkdir -p "$2"
cd "$2"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
merged="$work/bootpack-maven-repository"

for part in "$parts"/*/; do
  target=$(basename "$part")
  repository="$part/repository"
  while IFS= read -r file; do
    # The plugins come from every platform, and must not depend on which one is copied last.
    if [[ -e $merged/$file ]]; then cmp "$repository/$file" "$merged/$file"; fi
    install -D --mode 644 "$repository/$file" "$merged/$file"
  done < <(find "$repository" -type f -printf '%P\n')

  name=bootpack
  [[ $target != *windows* ]] || name=bootpack.exe
  binary=$(cd "$repository" && echo bootpack/bootpack/*/*.exe)
  install -D "$repository/$binary" "$work/$target/$name"
  cp -R "$checkout"/{LICENSE,README.md} "$part/third-party-licenses" "$work/$target/"
  tar -czf "bootpack-$target.tar.gz" -C "$work/$target" "$name" LICENSE README.md third-party-licenses

  # As an artifact of their own, the licences stay with the binary when the repository is uploaded.
  licenses="$merged/${binary%.exe}-licenses.tar.gz"
  tar -czf "$licenses" -C "$work/$target" LICENSE third-party-licenses
  sha1sum "$licenses" | cut -c1-40 | tr -d '\n' >"$licenses.sha1"
done

while IFS= read -r file; do
  sha1sum --check --quiet <<<"$(<"$file.sha1")  $file"
  sha256sum "$file" | cut -c1-64 | tr -d '\n' >"$file.sha256"
done < <(find "$merged" -type f ! -name '*.sha1' ! -name '*.sha256')

tar -czf bootpack-maven-repository.tar.gz -C "$work" bootpack-maven-repository
sha256sum bootpack-*.tar.gz >SHA256SUMS
