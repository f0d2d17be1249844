package org.sonotriage.cli.common;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import org.sonotriage.Mistake;

/** Each failure of a command is one line, never a stack trace. */
public final class Failures {
    private Failures() {}

    public static int fail(String message, int exitCode) {
        Terminal.complain(message);
        return exitCode;
    }

    public static String explain(Throwable failure) {
        if (System.getenv("SONOTRIAGE_DEBUG") != null) {
            failure.printStackTrace(System.err);
        }
        Throwable cause = failure instanceof UncheckedIOException unchecked ? unchecked.getCause() : failure;
        if (cause instanceof NoSuchFileException) {
            return cause.getMessage() + " does not exist";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied: " + cause.getMessage();
        }
        if (cause instanceof FileAlreadyExistsException) {
            return cause.getMessage() + " exists and is not a folder";
        }
        return cause instanceof IOException || cause instanceof Mistake
                ? String.valueOf(cause.getMessage())
                : "unexpected " + cause + " (SONOTRIAGE_DEBUG=1 shows where)";
    }
}
