package org.sonotriage.cli;

import org.sonotriage.analysis.Batch;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.inference.Pack;
import org.sonotriage.report.Wording;
import org.sonotriage.study.Mark;
import org.sonotriage.study.Study;

/** What commands print. */
final class Terminal {
    private static final int BAR = 30;

    private Terminal() {}

    /** Shows its progress, if someone is watching. */
    static Batch batch() {
        return new Batch(Terminal::progress);
    }

    static Batch batchFor(Pack pack) {
        return new Batch(Terminal::progress, pack.device().lanes());
    }

    static void progress(int done, int total) {
        if (Boolean.getBoolean("app.terminal")) {
            String bar = "#".repeat(done * BAR / total);
            System.err.print(
                    done == total
                            ? "\r\033[K"
                            : "\r[" + bar + " ".repeat(BAR - bar.length()) + "] " + done + " of " + total);
        }
    }

    static void print(String title, Study study) {
        System.out.printf("%-14s %s: %s%n", study.priority(), title, Wording.headline(study));
        study.conflicts().forEach(conflict -> System.out.printf("%14s Conflict: %s%n", "", conflict));
        for (ImageResult image : study.images()) {
            String name = study.uid().isEmpty() ? image.file() : Mark.nameOf(image.source());
            if (image.unfamiliar()) {
                System.out.printf("%14s %s%n", "", oneLine(Wording.unfamiliar(name)));
            }
            if (!image.framesLeftOut().isEmpty() || image.framesUnstated() > 0) {
                System.out.printf("%14s %s%n", "", oneLine("Clip, " + name + ": " + Wording.frames(image)));
            }
        }
        study.marks()
                .forEach(mark -> System.out.printf(
                        "%14s %s%n",
                        "",
                        oneLine(
                                study.uid().isEmpty()
                                        ? mark.image().file() + ": " + mark.finding()
                                        : mark.sentence())));
    }

    static void complain(String message) {
        System.err.println("sonotriage: " + oneLine(message));
    }

    /** File names and headers may hold line breaks and escape codes. */
    static String oneLine(String text) {
        return text.replaceAll("\\s*\\p{Cntrl}+\\s*", " ");
    }
}
