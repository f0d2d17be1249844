package org.sonotriage.sql;

import java.util.List;

/** A part of a long list. Pages count from 1. */
public record Page<T>(List<T> rows, int page, boolean more) {
    public static final int SIZE = 50;

    /** Asks for one row too many, which tells whether another page follows. */
    public static String limit(int page) {
        return " limit " + (SIZE + 1) + " offset " + offset(page);
    }

    public static long offset(int page) {
        return (Math.max(1, page) - 1L) * SIZE;
    }

    public static <T> Page<T> of(List<T> found, int page) {
        return new Page<>(found.stream().limit(SIZE).toList(), Math.max(1, page), found.size() > SIZE);
    }
}
