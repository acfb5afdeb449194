insert into shelf values (2);
