package tilejudge;

import java.io.*;
import java.nio.ByteBuffer;
import java.util.*;

/** One class of the program: what it refers to, and its bytes as the host loads them. */
final class ClassFile {
    // The tags of the constant pool, from chapter 4 of the JVM specification.
    private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, STRING = 8;
    private static final int FIELD = 9, METHOD = 10, INTERFACE_METHOD = 11, NAME_AND_TYPE = 12;
    private static final int METHOD_HANDLE = 15, METHOD_TYPE = 16;
    private static final int PUBLIC = 0x1, INTERFACE = 0x200;
    private static final byte INVOKESTATIC = (byte) 0xb8, IRETURN = (byte) 0xac;
    private static final int POOL_COUNT_AT = 8;

    final String name;
    /** Its superclass, and then its interfaces. */
    final List<String> parents = new ArrayList<>();
    /** The fields and methods that it uses, as CLASS.NAME. */
    final Set<String> uses = new HashSet<>();
    /** Its own methods, each as its name and its descriptor. */
    final Set<String> methods = new HashSet<>();
    /** With System.exit, Thread and an inherited Object.hashCode led to the host. */
    final byte[] patched;

    private final ByteBuffer bytes;
    /** Where each constant starts. */
    private final int[] offsets;

    ClassFile(byte[] file) throws IOException {
        bytes = ByteBuffer.wrap(file);
        skip(POOL_COUNT_AT);
        offsets = new int[next()];
        readPool();
        int poolEnd = bytes.position();
        boolean isInterface = (next() & INTERFACE) != 0;
        name = nameAt(next());
        parents.add(nameAt(next()));
        for (int left = next(); left > 0; left--) parents.add(nameAt(next()));
        readMembers(new HashSet<>());
        int methodsAt = bytes.position();
        readMembers(methods);
        readUses();
        boolean inheritsHash = !isInterface && parents.get(0).equals("java/lang/Object")
                && !methods.contains("hashCode()I");
        patched = patch(poolEnd, methodsAt, inheritsHash);
    }

    private void readPool() {
        for (int index = 1; index < offsets.length; index++) {
            offsets[index] = bytes.position();
            int tag = bytes.get();
            if (tag == UTF8) {
                skip(next());
            } else if (tag == LONG || tag == DOUBLE) {
                skip(8);
                // Each takes two places.
                index++;
            } else if (tag == CLASS || tag == STRING || tag == METHOD_TYPE) {
                skip(2);
            } else {
                skip(tag == METHOD_HANDLE ? 3 : 4);
            }
        }
    }

    private void readMembers(Set<String> names) throws IOException {
        for (int members = next(); members > 0; members--) {
            skip(2);
            names.add(text(next()) + text(next()));
            for (int attributes = next(); attributes > 0; attributes--) {
                skip(2);
                skip(bytes.getInt());
            }
        }
    }

    private void readUses() throws IOException {
        for (int offset : offsets) {
            int tag = bytes.get(offset);
            if (tag != FIELD && tag != METHOD && tag != INTERFACE_METHOD) continue;
            String use = nameAt(number(offset + 1)) + "." + nameAt(number(offset + 3));
            uses.add(use);
            // `patch` adds the host's class as the first new constant.
            if (use.equals("java/lang/System.exit")) {
                bytes.putShort(offset + 1, (short) offsets.length);
            }
        }
    }

    private byte[] patch(int poolEnd, int methodsAt, boolean addsHashCode) throws IOException {
        final int host = offsets.length, hostName = host + 1, giveUpName = host + 2;
        final int hashCodeName = host + 3, type = host + 4, codeName = host + 5;
        final int giveUpNameAndType = host + 6, giveUp = host + 7, threadName = host + 8;
        if (threadName >= 0xffff) throw new IOException("the constant pool is full");
        bytes.putShort(POOL_COUNT_AT, (short) (threadName + 1));
        for (int offset : offsets) {
            if (bytes.get(offset) == CLASS && text(number(offset + 1)).equals("java/lang/Thread")) {
                bytes.putShort(offset + 1, (short) threadName);
            }
        }

        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(result);
        out.write(bytes.array(), 0, poolEnd);
        writeConstant(out, CLASS, hostName);
        for (String text : new String[] {"tilejudge/Host", "giveUp", "hashCode", "()I", "Code"}) {
            writeText(out, text);
        }
        writeConstant(out, NAME_AND_TYPE, giveUpName, type);
        writeConstant(out, METHOD, host, giveUpNameAndType);
        writeText(out, "tilejudge/ShallowThread");
        out.write(bytes.array(), poolEnd, methodsAt - poolEnd);

        out.writeShort(number(methodsAt) + (addsHashCode ? 1 : 0));
        if (addsHashCode) {
            // An identity hash, and so the order of a hash table, is another in a fresh JVM.
            // This is: public int hashCode() { return Host.giveUp(); }
            byte[] code = {INVOKESTATIC, (byte) (giveUp >> 8), (byte) giveUp, IRETURN};
            final int attributes = 1, bytesAroundCode = 12, stack = 1, locals = 1, none = 0;
            writeShorts(out, PUBLIC, hashCodeName, type, attributes, codeName);
            out.writeInt(bytesAroundCode + code.length);
            writeShorts(out, stack, locals);
            out.writeInt(code.length);
            out.write(code);
            writeShorts(out, none, none);
        }
        out.write(bytes.array(), methodsAt + 2, bytes.limit() - methodsAt - 2);
        return result.toByteArray();
    }

    private static void writeConstant(DataOutput out, int tag, int... parts) throws IOException {
        out.writeByte(tag);
        writeShorts(out, parts);
    }

    private static void writeText(DataOutput out, String text) throws IOException {
        out.writeByte(UTF8);
        out.writeUTF(text);
    }

    private static void writeShorts(DataOutput out, int... values) throws IOException {
        for (int value : values) out.writeShort(value);
    }

    /** The name in a constant of the kind CLASS or NAME_AND_TYPE. */
    private String nameAt(int index) throws IOException {
        return text(number(offsets[index] + 1));
    }

    private String text(int index) throws IOException {
        int start = offsets[index] + 1;
        InputStream rest = new ByteArrayInputStream(bytes.array(), start, bytes.limit() - start);
        return new DataInputStream(rest).readUTF();
    }

    private int number(int offset) {
        return bytes.getChar(offset);
    }

    private int next() {
        return bytes.getChar();
    }

    private void skip(int count) {
        bytes.position(bytes.position() + count);
    }
}
