package org.sonotriage.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.net.UnreachableException;

class FolderDestinationTest {
    @TempDir
    Path folder;

    @Test
    void aSendersTextNeverShapesAPath() throws IOException {
        var destination = new FolderDestination(folder.resolve("a/b/out"));
        destination.deliver(DicomFile.of(object("../..", "../../x", "../y")));
        assertThat(files())
                .singleElement()
                .satisfies(file -> assertThat(folder.relativize(file).toString())
                        .matches("a/b/out/malformed-[0-9.]+/OT-malformed-[0-9.]+\\.dcm"));
    }

    @Test
    void otherContentUnderOneUidIsKeptBesideItAndARepeatChangesNothing() throws IOException {
        byte[] first = DicomFile.of(object("1.2", "US", "1.3")).toBytes();
        byte[] damaged = Arrays.copyOf(first, first.length + 3);
        var destination = new FolderDestination(folder);
        destination.test();
        for (byte[] each : List.of(first, damaged, first, damaged)) {
            destination.deliver(Parcel.of(each));
        }
        assertThat(files()).hasSize(2).anySatisfy(file -> assertThat(file).hasBinaryContent(damaged));
        assertThat(folder.resolve("1.2/US-1.3.dcm")).hasBinaryContent(first);
    }

    @Test
    void aFolderThatCannotBeWrittenIsUnreachable() throws IOException {
        var destination = new FolderDestination(Files.createFile(folder.resolve("file")));
        assertThatThrownBy(() -> destination.deliver(DicomFile.of(object("1.2", "US", "1.3"))))
                .isInstanceOf(UnreachableException.class)
                .hasMessageContaining("is not a folder");
    }

    private static DataSet object(String study, String modality, String instance) {
        return new DataSet()
                .put(Tag.STUDY_INSTANCE_UID, study)
                .put(Tag.MODALITY, modality)
                .put(Tag.SOP_INSTANCE_UID, instance);
    }

    private List<Path> files() throws IOException {
        try (var all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }
}
