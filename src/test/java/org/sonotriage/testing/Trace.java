package org.sonotriage.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The system calls of a process and its children, as strace wrote them, in order. */
public record Trace(List<Call> calls) {
    private static final Pattern LINE = Pattern.compile("(\\d+) +(.*)");
    private static final Pattern INTERNET = Pattern.compile("sin6?_port=htons\\((\\d+)\\).*?\"(?:::ffff:)?([^\"]+)\"");

    /** It started at one line of the trace, and returned at the same or a later one. */
    public record Call(String thread, String text, int started, int returned) {}

    /** The command stays the direct child, so that signals reach it. */
    public static Run recording(Path file) {
        return Run.of(Peers.program("strace"), "-D", "-f", "--seccomp-bpf", "-yy", "-o", file)
                .with("-e", "trace=connect,fsync,fdatasync,/^rename,write,sendto,sendmsg,sendmmsg");
    }

    public static Trace read(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        List<Call> calls = new ArrayList<>();
        Map<String, Integer> unfinished = new HashMap<>();
        for (int i = 0; i < lines.size(); i++) {
            Matcher line = LINE.matcher(lines.get(i));
            if (!line.matches()) {
                continue;
            }
            if (line.group(2).startsWith("<... ") && unfinished.containsKey(line.group(1))) {
                int at = unfinished.remove(line.group(1));
                Call begun = calls.get(at);
                calls.set(at, new Call(begun.thread, begun.text + line.group(2), begun.started, i));
            } else {
                boolean open = line.group(2).endsWith("<unfinished ...>");
                if (open) {
                    unfinished.put(line.group(1), calls.size());
                }
                calls.add(new Call(line.group(1), line.group(2), i, open ? Integer.MAX_VALUE : i));
            }
        }
        return new Trace(calls);
    }

    public List<Call> matching(String regex) {
        Pattern pattern = Pattern.compile(regex);
        return calls.stream().filter(call -> pattern.matcher(call.text).find()).toList();
    }

    /** The last such call that the same thread finished before this one. */
    public Call before(Call later, String regex) {
        return matching(regex).stream()
                .filter(call -> call.thread.equals(later.thread) && call.returned < later.started)
                .reduce((first, second) -> second)
                .orElseThrow(() -> new AssertionError("no " + regex + " before " + later));
    }

    /** Every address that was connected or sent to, as HOST:PORT. */
    public Set<String> addresses() {
        return calls.stream()
                .flatMap(call -> INTERNET.matcher(call.text).results())
                .map(address -> address.group(2) + ":" + address.group(1))
                .collect(Collectors.toSet());
    }
}
