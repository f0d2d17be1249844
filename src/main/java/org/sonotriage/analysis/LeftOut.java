package org.sonotriage.analysis;

/**
 * Frames of a clip that were looked at and not scored, for one reason. Those between two samples are not among them.
 *
 * @param failed they are damaged or missing, and may have shown anything
 */
public record LeftOut(int frames, String reason, boolean failed) {
    LeftOut plus(LeftOut more) {
        return new LeftOut(frames + more.frames, reason, failed);
    }
}
