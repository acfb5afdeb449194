package com.example.toolbox.model;

import java.util.List;
import org.apache.ibatis.annotations.Mapper;

@Mapper
public interface Tools {
  List<Tool> all();
}
