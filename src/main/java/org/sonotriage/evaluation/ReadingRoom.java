package org.sonotriage.evaluation;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.sonotriage.study.Priority;

/** One radiologist who works through the list, and finishes each study once it is open. Times are in seconds. */
final class ReadingRoom {
    /** {@code MISSED}: its own images all score below MEDIUM, though others may raise the study. */
    enum Cancer {
        NONE,
        FOUND,
        MISSED
    }

    /** No two arrive in the same second. */
    record Case(long arrival, long readingTime, Priority priority, Cancer cancer) {}

    record Reading(Case study, long start) {
        long waited() {
            return start - study.arrival;
        }

        long end() {
            return start + study.readingTime;
        }
    }

    private ReadingRoom() {}

    /**
     * The worklist's order: studies past the limit, oldest first; then by priority, each oldest first. With a limit of
     * 0 that is first come, first served.
     *
     * @param cases in order of arrival
     */
    static List<Reading> read(List<Case> cases, long limit) {
        Queue<Case> coming = new ArrayDeque<>(cases);
        Map<Priority, Queue<Case>> waiting = new EnumMap<>(Priority.class);
        List<Reading> readings = new ArrayList<>();
        long now = 0;
        while (readings.size() < cases.size()) {
            while (!coming.isEmpty() && coming.element().arrival <= now) {
                Case study = coming.remove();
                waiting.computeIfAbsent(study.priority, unused -> new ArrayDeque<>())
                        .add(study);
            }
            List<Queue<Case>> lines =
                    waiting.values().stream().filter(line -> !line.isEmpty()).toList();
            if (lines.isEmpty()) {
                now = coming.element().arrival;
            } else {
                long overdueBefore = now - limit;
                Case next = lines.stream()
                        .filter(line -> line.element().arrival < overdueBefore)
                        .min(Comparator.comparingLong(line -> line.element().arrival))
                        .orElse(lines.get(0))
                        .remove();
                readings.add(new Reading(next, now));
                now += next.readingTime;
            }
        }
        return readings;
    }

    /**
     * The most by which a wait exceeds the limit and the backlog together. A study's backlog is what is left to do as
     * it reaches the limit: the rest of the open study, and the older ones.
     */
    static long longestUnforcedWait(List<Reading> readings, long limit) {
        long longest = 0;
        for (int i = 0; i < readings.size(); i++) {
            Reading late = readings.get(i);
            long due = late.study.arrival + limit;
            long backlog = 0;
            for (int j = i - 1; j >= 0 && readings.get(j).end() > due; j--) {
                Reading ahead = readings.get(j);
                if (ahead.start <= due || ahead.study.arrival < late.study.arrival) {
                    backlog += ahead.end() - Math.max(due, ahead.start);
                }
            }
            longest = Math.max(longest, late.waited() - limit - backlog);
        }
        return longest;
    }
}
