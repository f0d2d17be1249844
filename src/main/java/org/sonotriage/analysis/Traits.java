package org.sonotriage.analysis;

/**
 * What a study needs to know of a mark to join it with the other views of its lesion.
 *
 * @param pane of a dual view, counted from 0
 * @param trust the share of its probability that it keeps for the doubt that it is a lesion at all
 */
public record Traits(int pane, Look look, double trust) {}
