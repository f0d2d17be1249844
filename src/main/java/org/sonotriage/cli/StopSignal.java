package org.sonotriage.cli;

import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * SIGTERM or Ctrl-C, caught before Java starts to shut down. Shutdown hooks all run at once, and those of Quarkus and
 * ONNX Runtime would take the database and the networks from under the work that is to finish.
 */
final class StopSignal {
    private static final int SECONDS_TO_STOP = 60;

    private final CompletableFuture<Boolean> received = new CompletableFuture<>();

    private StopSignal() {}

    /** By reflection, since the compiler warns of this supported class, and that warning cannot be suppressed. */
    static StopSignal install() throws ReflectiveOperationException {
        var stop = new StopSignal();
        Class<?> signal = Class.forName("sun.misc.Signal");
        Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
        Object handler = Proxy.newProxyInstance(
                StopSignal.class.getClassLoader(),
                new Class<?>[] {handlerType},
                (proxy, method, arguments) -> stop.received.complete(true));
        for (String name : List.of("TERM", "INT", "HUP")) {
            signal.getMethod("handle", signal, handlerType)
                    .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
        }
        var unused = stop.received.thenRunAsync(
                () -> Runtime.getRuntime().halt(Main.fail("it did not stop in time, and was ended", 1)),
                CompletableFuture.delayedExecutor(SECONDS_TO_STOP, TimeUnit.SECONDS));
        return stop;
    }

    boolean isReceived() {
        return received.isDone();
    }

    void await() {
        received.join();
    }
}
