package tilejudge;

import java.io.*;
import java.lang.reflect.*;

/** One run of the program, with streams of its own. */
final class Run {
    private static final InputStream STDIN = new FileInputStream(FileDescriptor.in) {
        @Override
        public void close() {}
    };
    private static final OutputStream STDOUT = new FileOutputStream(FileDescriptor.out);
    private static final OutputStream STDERR = new FileOutputStream(FileDescriptor.err);
    /** That of System.out in the JDKs where it is smallest. */
    private static final int BUFFER_BYTES = 128;
    private static final String HOSTS_PACKAGE = "tilejudge.";

    private static final ThreadGroup THREADS = new ThreadGroup("program") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            Host.run.crash();
        }
    };

    private final Output out = new Output(STDOUT);
    private final Output err = new Output(STDERR);
    /** From then on, nothing that the program does has any effect. */
    private volatile boolean hasEnded;

    /** Returns when every thread of the program has ended. */
    void toTheEnd(Loader loader, String mainClass, String[] args) throws InterruptedException {
        System.setIn(new BufferedInputStream(STDIN));
        System.setOut(new PrintStream(out, true));
        System.setErr(new PrintStream(err, true));
        Thread main = new ShallowThread(THREADS, () -> callMain(loader, mainClass, args), "main");
        IdentityHashes.startCounting();
        main.start();
        for (Thread[] alive = {main}; THREADS.enumerate(alive) > 0; ) {
            alive[0].join();
        }
        end();
    }

    void exit(int code) {
        if (code != 0) crash();
        end();
        throw new Error("exit");
    }

    private void callMain(Loader loader, String mainClass, String[] args) {
        try {
            Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
            if (main.getReturnType() != void.class) Host.giveUp();
            main.setAccessible(true);
            main.invoke(null, (Object) args);
        } catch (Throwable error) {
            crash();
        }
    }

    private void crash() {
        if (!hasEnded) Host.giveUp();
    }

    private void end() {
        // How much unflushed output is lost differs from one JDK to the next.
        if (out.holdsBytes() || err.holdsBytes()) crash();
        hasEnded = true;
    }

    /** A buffer in front of a descriptor that stays open. */
    private final class Output extends BufferedOutputStream {
        Output(OutputStream descriptor) {
            super(new Gate(descriptor), BUFFER_BYTES);
        }

        boolean holdsBytes() {
            return count > 0;
        }
    }

    private final class Gate extends OutputStream {
        private final OutputStream descriptor;
        /** How much of the name of the host's package the last bytes were. */
        private int matched;

        Gate(OutputStream descriptor) {
            this.descriptor = descriptor;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) throws IOException {
            if (hasEnded) return;
            // A stack trace would show the host's frames, and a failed cast its class loader.
            for (int at = start; at < start + length; at++) {
                if (bytes[at] != HOSTS_PACKAGE.charAt(matched)) matched = 0;
                if (bytes[at] == HOSTS_PACKAGE.charAt(matched)) matched++;
                if (matched == HOSTS_PACKAGE.length()) Host.giveUp();
            }
            descriptor.write(bytes, start, length);
        }
    }
}
