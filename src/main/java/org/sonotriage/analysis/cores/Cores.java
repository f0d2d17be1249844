package org.sonotriage.analysis.cores;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Where frames go through the networks. One clip can fill all of them, and several images take turns frame by frame. */
public final class Cores {
    /** Each frame is searched on the thread that brings it. */
    public static final Cores CALLERS = new Cores(0, Integer.MAX_VALUE, Runnable::run);

    private final int count;
    private final Semaphore free;
    private final Executor threads;

    private Cores(int count, int places, Executor threads) {
        this.count = count;
        this.free = new Semaphore(places, true);
        this.threads = threads;
    }

    public static Cores of(int count) {
        return new Cores(
                count,
                count,
                Executors.newFixedThreadPool(
                        count, Thread.ofPlatform().name("networks").daemon().factory()));
    }

    public int count() {
        return count;
    }

    /** Waits for its turn, so that frames are not decoded faster than they are searched. */
    public <T> CompletableFuture<T> start(Supplier<T> work) {
        free.acquireUninterruptibly();
        try {
            return CompletableFuture.supplyAsync(work, threads).whenComplete((_, _) -> free.release());
        } catch (OutOfMemoryError noThread) {
            free.release();
            throw noThread;
        }
    }
}
