create table shelf (id int);
