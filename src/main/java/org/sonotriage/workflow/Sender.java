package org.sonotriage.workflow;

/**
 * Who hands an object in.
 *
 * @param declaresBreast the administrator has said that all its ultrasound shows a breast
 */
public record Sender(String name, boolean declaresBreast) {}
