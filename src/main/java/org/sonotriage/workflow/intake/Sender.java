package org.sonotriage.workflow.intake;

/**
 * Who hands an object in.
 *
 * @param declaresBreast the administrator has said that all its ultrasound shows a breast
 * @param isArchive the administrator has said that its old studies are priors
 */
public record Sender(String name, boolean declaresBreast, boolean isArchive) {}
