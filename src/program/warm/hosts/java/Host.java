package tilejudge;

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

/**
 * The warm host for Java: it runs the program on each input, and loads its classes anew if the last
 * run could have left a trace in them.
 *
 * <p>Usage: Host CLASS_PATH MAIN_CLASS. sandbox/linux/host.rs has the protocol.
 */
public final class Host {
    static volatile Run run;

    public static void main(String[] args) throws Exception {
        Map<String, ClassFile> classes = new HashMap<>();
        read(new File(args[0]), "", classes);
        KnownSafe.check(classes);
        boolean keepState = Loader.keepState(classes.values());
        Loader loader = new Loader(classes);

        DataInputStream requests = new DataInputStream(new FileInputStream("/proc/self/fd/3"));
        PrintStream replies = new PrintStream(new FileOutputStream("/proc/self/fd/4"), true);
        replies.print("ready\n");
        while (true) {
            byte[] request = new byte[requests.readInt()];
            requests.readFully(request);
            String[] words = new String(request, StandardCharsets.UTF_8).split("\0", -1);
            run = new Run();
            run.toTheEnd(loader, args[1], Arrays.copyOf(words, words.length - 1));
            // The JDK takes identity hashes too, but only when a part of it is first used.
            boolean tookHashes = IdentityHashes.wereTaken();
            // A lambda that captures nothing is made once, and keeps its hash.
            if (keepState || tookHashes) loader = new Loader(classes);
            replies.print(tookHashes ? "again\n" : "done 0\n");
        }
    }

    /** `start` is the folder's package, as the start of a class's name. */
    private static void read(File folder, String start, Map<String, ClassFile> classes)
            throws IOException {
        for (File file : folder.listFiles()) {
            String path = start.concat(file.getName());
            if (file.isDirectory()) {
                read(file, path.concat("/"), classes);
            } else if (path.endsWith(".class")) {
                ClassFile found = new ClassFile(Files.readAllBytes(file.toPath()));
                // A JVM would not load an old build that was handed in, in a folder of its own.
                if (path.equals(found.name.concat(".class"))) classes.put(found.name, found);
            }
        }
    }

    /** The program calls this in place of System.exit. */
    public static void exit(int code) {
        run.exit(code);
    }

    /** Ends the host, so that the input is run cold. */
    public static void giveUp() {
        Runtime.getRuntime().halt(1);
    }
}
