package org.sonotriage.cli.service;

import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.sonotriage.cli.common.Failures;

/**
 * SIGTERM or Ctrl-C, caught before Java starts to shut down. Shutdown hooks all run at once, and those of Quarkus and
 * ONNX Runtime would take the database and the networks from under the work that is to finish.
 */
final class StopSignal {
    private static final int SECONDS_TO_STOP = 60;

    private static final CompletableFuture<Boolean> RECEIVED = new CompletableFuture<>();

    private StopSignal() {}

    /** By reflection, since the compiler warns of this supported class, and that warning cannot be suppressed. */
    static void install() throws ReflectiveOperationException {
        Class<?> signal = Class.forName("sun.misc.Signal");
        Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
        Object handler = Proxy.newProxyInstance(
                StopSignal.class.getClassLoader(),
                new Class<?>[] {handlerType},
                (proxy, method, arguments) -> RECEIVED.complete(true));
        for (String name : List.of("TERM", "INT", "HUP")) {
            signal.getMethod("handle", signal, handlerType)
                    .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
        }
        var _ = RECEIVED.thenRunAsync(
                () -> Runtime.getRuntime().halt(Failures.fail("it did not stop in time, and was ended", 1)),
                CompletableFuture.delayedExecutor(SECONDS_TO_STOP, TimeUnit.SECONDS));
    }

    static boolean isReceived() {
        return RECEIVED.isDone();
    }

    static void await() {
        RECEIVED.join();
    }
}
