package tilejudge;

import java.util.*;

/** The parts of the JDK that keep no state beyond a run, and act alike in a fresh JVM. */
final class KnownSafe {
    private static final Set<String> PACKAGES = words(
            "", "java/math java/util/concurrent/atomic java/util/function java/util/regex");

    /** Each with its nested classes. */
    private static final Set<String> CLASSES = new HashSet<>();

    static {
        CLASSES.addAll(words("java/io/", "BufferedInputStream BufferedOutputStream BufferedReader"
                + " BufferedWriter ByteArrayInputStream ByteArrayOutputStream Closeable"
                + " DataInputStream InputStream InputStreamReader OutputStream OutputStreamWriter"
                + " PrintStream PrintWriter Reader Serializable StreamTokenizer StringReader"
                + " StringWriter Writer"));
        CLASSES.addAll(words("java/lang/", "Appendable AutoCloseable Boolean Byte CharSequence"
                + " Character Cloneable Comparable Double Enum Float Integer Iterable Long Math"
                + " Number Object Record Runnable Short StrictMath String StringBuffer"
                + " StringBuilder Throwable invoke/LambdaMetafactory invoke/StringConcatFactory"
                + " runtime/ObjectMethods runtime/SwitchBootstraps"));
        CLASSES.addAll(words("java/nio/charset/", "Charset StandardCharsets"));
        CLASSES.addAll(words("java/text/", "DecimalFormat DecimalFormatSymbols NumberFormat"));
        CLASSES.addAll(words("java/util/", "AbstractCollection AbstractList AbstractMap AbstractSet"
                + " ArrayDeque ArrayList Arrays BitSet Collection Collections Comparator Deque"
                + " DoubleSummaryStatistics EnumMap EnumSet Enumeration HashMap HashSet Hashtable"
                + " IntSummaryStatistics Iterator LinkedHashMap LinkedHashSet LinkedList List"
                + " ListIterator Locale LongSummaryStatistics Map NavigableMap NavigableSet Objects"
                + " Optional OptionalDouble OptionalInt OptionalLong PrimitiveIterator"
                + " PriorityQueue Queue Random Scanner Set SortedMap SortedSet SplittableRandom"
                + " Stack StringJoiner StringTokenizer TreeMap TreeSet Vector"));
        CLASSES.addAll(words("java/util/stream/",
                "Collector Collectors DoubleStream IntStream LongStream Stream"));
    }

    /** How the names start of those classes' few members that are not safe. */
    private static final Set<String> EXCEPTIONS =
            words("", "getStackTrace intern parallel setDefault");

    /** Their sets and maps have an order that is drawn when the JVM starts. */
    private static final Set<String> SHUFFLED = words("java/util/", "Map.copyOf Map.of"
            + " Map.ofEntries Set.copyOf Set.of stream/Collectors.toUnmodifiableMap"
            + " stream/Collectors.toUnmodifiableSet");

    /** The safe members of other classes. */
    private static final Set<String> MEMBERS = new HashSet<>();

    static {
        MEMBERS.addAll(words("java/lang/System.",
                "arraycopy currentTimeMillis err exit in lineSeparator nanoTime out"));
        MEMBERS.addAll(words("java/lang/Thread.", "<init> join start"));
        MEMBERS.addAll(words("java/lang/Class.", "desiredAssertionStatus getName getSimpleName"));
    }

    /** Throws unless the program keeps to its own classes and to what is listed here. */
    static void check(Map<String, ClassFile> classes) {
        require(!mayHashAClass(classes.values()), "Class.hashCode");
        for (ClassFile file : classes.values()) {
            // It could be called during a later run.
            require(!file.methods.contains("finalize()V"), "finalize");
            for (String parent : file.parents) {
                require(classes.containsKey(parent) || isSafeClass(parent), parent);
            }
            for (String use : file.uses) {
                int dot = use.indexOf('.');
                String owner = use.substring(0, dot);
                boolean isKnown = classes.containsKey(owner) || isSafeClass(owner);
                boolean isSafe = isKnown && !isException(use.substring(dot + 1))
                        && !SHUFFLED.contains(use);
                require(isSafe || MEMBERS.contains(use), use);
            }
        }
    }

    /** IdentityHashes cannot see that. The usual `equals` only compares two classes. */
    private static boolean mayHashAClass(Collection<ClassFile> classes) {
        boolean hasClass = false, hashes = false;
        for (ClassFile file : classes) {
            boolean hasEquals = file.methods.contains("equals(Ljava/lang/Object;)Z");
            for (String use : file.uses) {
                hasClass |= use.startsWith("java/lang/Class.get");
                hasClass |= use.endsWith(".getClass") && !hasEquals;
                hashes |= use.contains("/Hash") || use.contains(".hash");
                hashes |= use.contains("/Collectors.");
            }
        }
        return hasClass && hashes;
    }

    private static boolean isSafeClass(String name) {
        boolean isArray = name.startsWith("[");
        boolean isThrown = name.startsWith("java/")
                && (name.endsWith("Exception") || name.endsWith("Error"));
        String folder = name.substring(0, Math.max(name.lastIndexOf('/'), 0));
        return isArray || isThrown || PACKAGES.contains(folder)
                || CLASSES.contains(name.split("\\$")[0]);
    }

    private static boolean isException(String member) {
        for (String start : EXCEPTIONS) {
            if (member.startsWith(start)) return true;
        }
        return false;
    }

    private static void require(boolean isSafe, String what) {
        if (!isSafe) throw new UnsupportedOperationException(what);
    }

    private static Set<String> words(String prefix, String text) {
        Set<String> words = new HashSet<>();
        for (String word : text.split(" ")) words.add(prefix.concat(word));
        return words;
    }
}
