package org.sonotriage.testing;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.Tag;

/** Runs the whole service, a process of its own or a whole data set, so the profile {@code fast} leaves it out. */
@Tag("slow")
@Retention(RetentionPolicy.RUNTIME)
public @interface Slow {}
