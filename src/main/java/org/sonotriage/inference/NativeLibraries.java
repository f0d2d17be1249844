package org.sonotriage.inference;

import ai.onnxruntime.OrtEnvironment;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.List;
import org.apache.commons.lang3.SystemUtils;
import org.bytedeco.javacpp.Loader;

/**
 * Unpacks ONNX Runtime once, into the cache that FFmpeg uses too. Left to itself it unpacks a copy for each process,
 * which a process that is killed leaves behind.
 */
final class NativeLibraries {
    private static final String FOLDER_PROPERTY = "onnxruntime.native.path";
    private static final List<String> NAMES =
            List.of("onnxruntime", "onnxruntime4j_jni", "onnxruntime_providers_shared", "onnxruntime_providers_cuda");

    private NativeLibraries() {}

    static synchronized void unpack() throws IOException {
        if (System.getProperty(FOLDER_PROPERTY) != null) {
            return;
        }
        String platform = (SystemUtils.IS_OS_MAC ? "osx" : "linux")
                + (SystemUtils.OS_ARCH.equals("aarch64") ? "-aarch64" : "-x64");
        File library = null;
        for (String name : NAMES) {
            URL packed = OrtEnvironment.class.getResource("native/" + platform + "/" + System.mapLibraryName(name));
            library = packed == null ? library : Loader.cacheResource(packed);
        }
        if (library != null) {
            System.setProperty(FOLDER_PROPERTY, library.getParent());
        }
    }
}
