package com.example.toolbox.woven;

import org.aspectj.lang.ProceedingJoinPoint;
import org.aspectj.lang.annotation.Around;
import org.aspectj.lang.annotation.Aspect;

@Aspect
public class Emphasis {
  @Around("execution(String com.example.toolbox.woven.Greeter.greet())")
  public Object emphasise(ProceedingJoinPoint call) throws Throwable {
    return call.proceed() + ", woven";
  }
}
