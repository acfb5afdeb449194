insert into shelf values (3);
