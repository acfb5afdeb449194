insert into product (name, price) values ('tea', 4), ('kettle', 30), ('cup', 7);
