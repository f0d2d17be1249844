package org.sonotriage.workflow;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.sonotriage.delivery.Destination;
import org.sonotriage.delivery.FolderDestination;
import org.sonotriage.delivery.PacsDestination;
import org.sonotriage.dicom.net.DicomClient;
import org.sonotriage.dicom.net.Peer;
import org.sonotriage.report.ResultKind;

/**
 * A destination and the results that it wants.
 *
 * @param name what the outbox knows it by, so that mending its address releases what is waiting
 */
public record Route(String name, Destination destination, Set<ResultKind> kinds) {
    private static final String MAIN = "main";

    public static List<Route> allOf(Settings settings) throws IOException {
        List<Route> routes = new ArrayList<>();
        if (settings.pacs().isPresent() || settings.destinations().isEmpty()) {
            routes.add(new Route(
                    MAIN,
                    settings.pacs().map(Route::toPacs).orElseGet(() -> new FolderDestination(resultsFolder(settings))),
                    settings.results()));
        }
        for (var entry : settings.destinations().entrySet()) {
            Settings.FurtherDestination further = entry.getValue();
            if (further.pacs().isPresent() == further.folder().isPresent()
                    || entry.getKey().equals(MAIN)) {
                throw new IOException("sonotriage.destinations." + entry.getKey()
                        + " needs either a pacs or a folder, and a name other than '" + MAIN + "'");
            }
            routes.add(new Route(
                    entry.getKey(),
                    further.pacs()
                            .map(Route::toPacs)
                            .orElseGet(
                                    () -> new FolderDestination(further.folder().orElseThrow())),
                    further.results()));
        }
        return settings.shadow() ? List.of() : routes;
    }

    public static Path resultsFolder(Settings settings) {
        return settings.data().toAbsolutePath().normalize().resolve(DataFolder.RESULTS);
    }

    private static Destination toPacs(Peer pacs) {
        return new PacsDestination(new DicomClient(Admission.AE_TITLE, pacs));
    }
}
