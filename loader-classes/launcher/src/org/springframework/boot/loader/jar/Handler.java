package org.springframework.boot.loader.jar;

/** The {@code jar:} handler, where the JDK looks for it in a classic launch. */
public class Handler extends org.springframework.boot.loader.net.protocol.jar.Handler {}
