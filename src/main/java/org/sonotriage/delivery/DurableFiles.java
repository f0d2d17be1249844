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

/** Files that survive a power cut, and are never seen half written. */
public final class DurableFiles {
    private DurableFiles() {}

    public static void write(Path file, InputStream content) throws IOException {
        Path folder = parentOf(file);
        createFolders(folder);
        Path partial = folder.resolve("." + file.getFileName() + ".partial");
        try {
            try (var channel = FileChannel.open(
                    partial,
                    StandardOpenOption.CREATE,
                    StandardOpenOption.TRUNCATE_EXISTING,
                    StandardOpenOption.WRITE)) {
                OutputStream out = Channels.newOutputStream(channel);
                var buffer = new byte[1 << 17];
                for (int count; (count = content.readNBytes(buffer, 0, buffer.length)) > 0; ) {
                    out.write(buffer, 0, count);
                }
                channel.force(true);
            }
            rename(partial, file);
        } finally {
            Files.deleteIfExists(partial);
        }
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

    private static void sync(Path folder) throws IOException {
        try (var channel = FileChannel.open(folder)) {
            channel.force(true);
        }
    }

    private static Path parentOf(Path path) {
        return Objects.requireNonNull(path.toAbsolutePath().getParent());
    }
}
