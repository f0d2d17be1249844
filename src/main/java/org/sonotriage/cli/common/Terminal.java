package org.sonotriage.cli.common;

import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.cores.Batch;
import org.sonotriage.inference.Pack;
import org.sonotriage.report.Wording;
import org.sonotriage.study.Finding;
import org.sonotriage.study.Study;

/** What commands print. */
public final class Terminal {
    private static final int BAR = 30;

    private Terminal() {}

    /** Shows its progress, if someone is watching. */
    public static Batch batch() {
        return new Batch(Terminal::progress);
    }

    public static Batch batchFor(Pack pack) {
        return new Batch(Terminal::progress, pack.device().lanes());
    }

    public static void progress(int done, int total) {
        if (Boolean.getBoolean("app.terminal")) {
            String bar = "#".repeat(done * BAR / total);
            System.err.print(
                    done == total
                            ? "\r\033[K"
                            : "\r[" + bar + " ".repeat(BAR - bar.length()) + "] " + done + " of " + total);
        }
    }

    public static void print(String title, Study study) {
        System.out.printf("%-14s %s: %s%n", study.priority(), title, Wording.headline(study));
        study.conflicts().forEach(conflict -> System.out.printf("%14s Conflict: %s%n", "", conflict));
        for (ImageResult image : study.images()) {
            String name = study.uid().isEmpty() ? image.file() : image.source().name();
            if (image.unfamiliar()) {
                System.out.printf("%14s %s%n", "", oneLine(Wording.unfamiliar(name)));
            }
            if (!image.framesLeftOut().isEmpty() || image.framesUnstated() > 0) {
                System.out.printf("%14s %s%n", "", oneLine("Clip, " + name + ": " + Wording.frames(image)));
            }
        }
        for (Finding finding : study.findings()) {
            String words = study.uid().isEmpty()
                    ? finding.key().image().file() + ": " + finding.line()
                    : Wording.described(finding, study);
            System.out.printf("%14s %s%n", "", oneLine(words));
        }
    }

    public static void complain(String message) {
        System.err.println("sonotriage: " + oneLine(message));
    }

    /** File names and headers may hold line breaks and escape codes. */
    public static String oneLine(String text) {
        return text.replaceAll("\\s*\\p{Cntrl}+\\s*", " ");
    }
}
