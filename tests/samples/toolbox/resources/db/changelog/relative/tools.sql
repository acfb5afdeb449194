--liquibase formatted sql
--changeset toolbox:tools
insert into tool values ('hammer'), ('saw');
