package org.sonotriage.testing;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sonotriage.scan.place.Side;

/** Counts readings of one value against the truth. Null, false and {@code NOT_STATED} state nothing. */
public final class Tally {
    private final List<String> wrong = new ArrayList<>();
    private final List<String> missed = new ArrayList<>();
    private int stated;
    private int right;

    public void add(String image, @Nullable Object truth, @Nullable Object read) {
        stated += states(truth) ? 1 : 0;
        if (states(read) && read.equals(truth)) {
            right++;
        } else if (states(read)) {
            wrong.add(image + " as " + read);
        } else if (states(truth)) {
            missed.add(image);
        }
    }

    public double shareRight() {
        return (double) right / stated;
    }

    /** Another value than the truth, or one where there is none. */
    public List<String> wrong() {
        return wrong;
    }

    private static boolean states(@Nullable Object value) {
        return value != null && value != Side.NOT_STATED && !value.equals(false);
    }

    @Override
    public String toString() {
        return "%d of %d right; wrong %s; missed %s".formatted(right, stated, wrong, missed);
    }
}
