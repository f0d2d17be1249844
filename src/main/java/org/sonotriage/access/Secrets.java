package org.sonotriage.access;

import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.RandomStringUtils;

/** Random secrets. */
final class Secrets {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final String UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789";

    private Secrets() {}

    /** 256 bits, too many to guess: a quick hash is enough to store it. */
    static String key() {
        var bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    static String hash(String key) {
        return DigestUtils.sha256Hex(key);
    }

    /** 99 bits that can be read out over the telephone. */
    static String password() {
        return Stream.generate(() -> RandomStringUtils.secure().next(5, UNMISTAKABLE))
                .limit(4)
                .collect(Collectors.joining("-"));
    }
}
