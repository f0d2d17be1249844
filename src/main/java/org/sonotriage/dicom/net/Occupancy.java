package org.sonotriage.dicom.net;

/**
 * How a server's places for associations are used.
 *
 * @param busy associations in the middle of a request
 * @param negotiating connections that are not yet admitted. They hold no place, but the limit is theirs too
 */
public record Occupancy(int limit, int busy, int idle, int negotiating) {
    /** An idle association gives way to a new caller. */
    public boolean hasRoom() {
        return busy < limit && negotiating < limit;
    }
}
