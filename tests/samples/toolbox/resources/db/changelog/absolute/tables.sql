--liquibase formatted sql
--changeset toolbox:tables
create table tool (name varchar(20));
create table starts (id int);
