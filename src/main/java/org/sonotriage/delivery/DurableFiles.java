package org.sonotriage.delivery;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IORunnable;

/** Files that survive a power cut. */
public final class DurableFiles {
    private static final Executor SYNCERS = Executors.newCachedThreadPool(work -> {
        var thread = new Thread(work, "file-sync");
        thread.setDaemon(true);
        return thread;
    });

    private DurableFiles() {}

    /** It is never seen half written. */
    public static void write(Path file, InputStream content) throws IOException {
        Path folder = parentOf(file);
        createFolders(folder);
        Path partial = folder.resolve("." + file.getFileName() + ".partial");
        try {
            syncAndClose(written(content, partial));
            rename(partial, file);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    /**
     * For a file that nothing refers to yet, so that it needs no other name meanwhile. It is written when this returns,
     * and the caller can do other work while it is synced.
     */
    public static CompletableFuture<Void> writeAndStartSync(Path file, InputStream content) throws IOException {
        createFolders(parentOf(file));
        FileChannel written = written(content, file);
        return CompletableFuture.allOf(
                inBackground(() -> syncAndClose(written)), inBackground(() -> sync(parentOf(file))));
    }

    public static void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        sync(parentOf(to));
    }

    public static void createFolders(Path folder) throws IOException {
        // No thread may build on a folder that another has made and not yet synced. The lock is the folder's own, so
        // that a share that hangs holds up no other.
        synchronized (folder.toAbsolutePath().normalize().toString().intern()) {
            if (!Files.isDirectory(folder)) {
                createFolders(parentOf(folder));
                Files.createDirectories(folder);
                sync(parentOf(folder));
            }
        }
    }

    /** Still open: only the descriptor that wrote is sure to be told of a failed write. */
    private static FileChannel written(InputStream content, Path file) throws IOException {
        var channel = FileChannel.open(
                file, StandardOpenOption.CREATE, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.WRITE);
        try {
            OutputStream out = Channels.newOutputStream(channel);
            var buffer = new byte[1 << 17];
            for (int count; (count = content.readNBytes(buffer, 0, buffer.length)) > 0; ) {
                out.write(buffer, 0, count);
            }
            return channel;
        } catch (IOException | RuntimeException | Error e) {
            IOUtils.closeQuietly(channel);
            Files.deleteIfExists(file);
            throw e;
        }
    }

    private static CompletableFuture<Void> inBackground(IORunnable sync) {
        return CompletableFuture.runAsync(sync.asRunnable(), SYNCERS);
    }

    private static void sync(Path folder) throws IOException {
        syncAndClose(FileChannel.open(folder));
    }

    private static void syncAndClose(FileChannel channel) throws IOException {
        try (channel) {
            channel.force(true);
        }
    }

    private static Path parentOf(Path path) {
        return Objects.requireNonNull(path.toAbsolutePath().getParent());
    }
}
