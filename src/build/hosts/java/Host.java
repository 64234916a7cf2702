package tilejudge;

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

/**
 * The warm host for Java: it runs the program under a new class loader for each input.
 *
 * <p>Usage: Host FOLDER MAIN_CLASS. docs/warm-starts.md has the protocol.
 */
public final class Host {
    private static volatile Run run;

    public static void main(String[] args) throws Exception {
        Map<String, ClassFile> classes = new HashMap<>();
        read(new File(args[0]), classes);
        KnownSafe.check(classes);

        DataInputStream requests = new DataInputStream(new FileInputStream("/proc/self/fd/3"));
        PrintStream replies = new PrintStream(new FileOutputStream("/proc/self/fd/4"), true);
        replies.print("ready\n");
        while (true) {
            byte[] request = new byte[requests.readInt()];
            requests.readFully(request);
            String[] words = new String(request, StandardCharsets.UTF_8).split("\0", -1);
            run = new Run(classes);
            run.toTheEnd(args[1], Arrays.copyOf(words, words.length - 1));
            replies.print("done 0\n");
        }
    }

    private static void read(File folder, Map<String, ClassFile> classes) throws IOException {
        for (File file : folder.listFiles()) {
            if (file.isDirectory()) {
                read(file, classes);
            } else if (file.getName().endsWith(".class")) {
                ClassFile found = new ClassFile(Files.readAllBytes(file.toPath()));
                classes.put(found.name, found);
            }
        }
    }

    /** The program calls this in place of System.exit. */
    public static void exit(int code) {
        run.exit(code);
    }

    /** Ends the host, so that the input is run cold. It can stand in for hashCode. */
    public static int giveUp() {
        Runtime.getRuntime().halt(1);
        return 0;
    }
}
