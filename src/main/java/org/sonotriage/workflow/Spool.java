package org.sonotriage.workflow;

import io.quarkus.runtime.configuration.MemorySize;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.sonotriage.delivery.DurableFiles;
import org.sonotriage.dicom.data.Limits;

/**
 * Received objects, byte for byte, under names of our own: nothing that a sender writes reaches a path.
 *
 * @param reserve the bytes to leave free, if the administrator has said
 */
public record Spool(Path folder, Optional<Long> reserve) {
    private static final long USUAL_RESERVE = 2L << 30;

    public static Spool of(Settings settings) {
        return new Spool(
                settings.data().resolve(DataFolder.SPOOL),
                settings.minFreeSpace().map(MemorySize::asLongValue));
    }

    /** Why nothing more should be taken in. The reserve lets the database finish the work that it has. */
    public Optional<String> obstacle() {
        File volume = folder.toFile();
        long free = volume.getUsableSpace();
        long least = reserve.orElseGet(() -> Math.min(USUAL_RESERVE, volume.getTotalSpace() / 10));
        return free < least
                ? Optional.of("the disk is nearly full: " + (free >> 20) + " MB free, " + (least >> 20) + " MB needed")
                : Optional.empty();
    }

    /** A file that can be read at once, and would survive a power cut once it is synced. */
    record Written(String name, CompletableFuture<Void> synced) {}

    /** It stops just past the size limit, which reading then refuses. */
    Written store(byte[] head, InputStream dataSet) throws IOException {
        String id = UUID.randomUUID().toString();
        String name = id.substring(0, 2) + "/" + id + ".dcm";
        InputStream bounded = BoundedInputStream.builder()
                .setInputStream(dataSet)
                .setMaxCount(Limits.OBJECT_BYTES)
                .get();
        return new Written(
                name,
                DurableFiles.writeAndStartSync(
                        path(name), new SequenceInputStream(new ByteArrayInputStream(head), bounded)));
    }

    Path path(String name) {
        return folder.resolve(name);
    }

    String nameOf(Path file) {
        return folder.relativize(file).toString();
    }

    /** Half-written files too. */
    List<String> namesOlderThan(Instant time) {
        return FileUtils.listFiles(folder.toFile(), null, true).stream()
                .filter(file -> file.lastModified() < time.toEpochMilli())
                .map(file -> nameOf(file.toPath()))
                .toList();
    }
}
