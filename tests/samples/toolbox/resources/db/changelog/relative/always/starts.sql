--liquibase formatted sql
--changeset toolbox:starts runAlways:true
insert into starts values (1);
