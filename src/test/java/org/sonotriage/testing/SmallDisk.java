package org.sonotriage.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file system of a fixed size, in a mount namespace of its own, that can be filled to the last byte. */
public final class SmallDisk implements AutoCloseable {
    private final Path mountPoint;
    private final Run holder;

    public SmallDisk(Path mountPoint, int megabytes) throws IOException {
        this.mountPoint = Files.createDirectories(mountPoint);
        holder = Run.of(Peers.unshare(), "--map-root-user", "--mount", "sh", "-c")
                .with(
                        "mount -t tmpfs -o size=$1m small \"$0\" && echo mounted && exec sleep infinity",
                        mountPoint,
                        megabytes)
                .start()
                .awaitOutput("mounted");
    }

    /** A command that sees the disk at its mount point. */
    public Run enter(Object... command) {
        return Run.of(Peers.program("nsenter"), "--target", holder.pid(), "--user", "--mount", "--preserve-credentials")
                .with(command);
    }

    /** The disk as this process reaches it. */
    public Path outside() {
        return Path.of("/proc/" + holder.pid() + "/root" + mountPoint);
    }

    public void fill() {
        enter("dd", "if=/dev/zero", "of=" + mountPoint.resolve("ballast"), "bs=1M")
                .finish();
    }

    public void empty() throws IOException {
        Files.deleteIfExists(outside().resolve("ballast"));
    }

    @Override
    public void close() {
        holder.kill();
    }
}
