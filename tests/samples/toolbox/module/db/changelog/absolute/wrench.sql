--liquibase formatted sql
--changeset module:wrench
insert into tool values ('wrench');
