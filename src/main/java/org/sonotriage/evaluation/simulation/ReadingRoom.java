package org.sonotriage.evaluation.simulation;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.function.LongFunction;
import org.sonotriage.study.Priority;
import org.sonotriage.study.ReadingOrder;

/** One radiologist who works through the list, and finishes each study once it is open. Times are in seconds. */
final class ReadingRoom {
    /** {@code MISSED}: its own images all score below MEDIUM, though others may raise the study. */
    enum Cancer {
        NONE,
        FOUND,
        MISSED
    }

    /** No two arrive in the same second. */
    record Case(long arrival, long readingTime, Priority priority, double score, Cancer cancer) {
        ReadingOrder.Waiting waiting(long overdueBefore) {
            return new ReadingOrder.Waiting(
                    priority, score, false, arrival < overdueBefore, Instant.ofEpochSecond(arrival), arrival);
        }
    }

    record Reading(Case study, long start) {
        long waited() {
            return start - study.arrival;
        }

        long end() {
            return start + study.readingTime;
        }
    }

    private ReadingRoom() {}

    static List<Reading> byPriority(List<Case> cases, long limit) {
        return read(
                cases, now -> Comparator.comparing(study -> study.waiting(now - limit), ReadingOrder.FIRST_TO_LAST));
    }

    static List<Reading> inTurn(List<Case> cases) {
        return read(cases, now -> Comparator.comparingLong(Case::arrival));
    }

    /** @param cases in order of arrival */
    private static List<Reading> read(List<Case> cases, LongFunction<Comparator<Case>> orderAt) {
        Queue<Case> coming = new ArrayDeque<>(cases);
        List<Case> waiting = new ArrayList<>();
        List<Reading> readings = new ArrayList<>();
        long now = 0;
        while (readings.size() < cases.size()) {
            now = waiting.isEmpty() ? Math.max(now, coming.element().arrival) : now;
            while (!coming.isEmpty() && coming.element().arrival <= now) {
                waiting.add(coming.remove());
            }
            Case next = Collections.min(waiting, orderAt.apply(now));
            waiting.remove(next);
            readings.add(new Reading(next, now));
            now += next.readingTime;
        }
        return readings;
    }

    /**
     * The most by which a wait exceeds the limit and the backlog together. A study's backlog is what must still be read
     * once it has reached the limit: the open study, older ones, and HIGH ones.
     */
    static long longestUnforcedWait(List<Reading> readings, long limit) {
        long longest = 0;
        for (int i = 0; i < readings.size(); i++) {
            Reading late = readings.get(i);
            long due = late.study.arrival + limit;
            long backlog = 0;
            for (int j = i - 1; j >= 0 && readings.get(j).end() > due; j--) {
                Reading ahead = readings.get(j);
                if (ahead.start <= due
                        || ahead.study.arrival < late.study.arrival
                        || ahead.study.priority == Priority.HIGH) {
                    backlog += ahead.end() - Math.max(due, ahead.start);
                }
            }
            longest = Math.max(longest, late.waited() - limit - backlog);
        }
        return longest;
    }
}
