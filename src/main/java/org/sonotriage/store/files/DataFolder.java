package org.sonotriage.store.files;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import org.sonotriage.Mistake;
import org.sonotriage.config.Routes;
import org.sonotriage.delivery.DurableFiles;
import org.sonotriage.sql.Database;
import org.sonotriage.store.postgres.EmbeddedPostgres;

/** The folder that holds the spool, the embedded database and results that have nowhere else to go. */
public final class DataFolder implements Closeable {
    static final String SPOOL = "spool";

    private static final String DATABASE = "database";

    private final Path folder;
    private final FileChannel lock;

    private DataFolder(Path folder) throws IOException {
        this.folder = folder;
        this.lock = FileChannel.open(
                folder.resolve(DATABASE).resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    public static DataFolder open(Path folder) throws IOException {
        for (String part : List.of(SPOOL, Routes.RESULTS_FOLDER, DATABASE)) {
            if (!Files.isDirectory(folder.resolve(part))) {
                DurableFiles.createFolders(folder.resolve(part));
                Files.setPosixFilePermissions(folder.resolve(part), PosixFilePermissions.fromString("rwx------"));
            }
        }
        return new DataFolder(folder);
    }

    public Optional<Database> runningDatabase() throws IOException {
        return EmbeddedPostgres.runningIn(folder.resolve(DATABASE));
    }

    /** The embedded database's folder, for this process alone. */
    public Path claimDatabase() throws IOException {
        if (lock.tryLock() == null) {
            throw new Mistake("another Sonotriage is using " + folder);
        }
        return folder.resolve(DATABASE);
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
