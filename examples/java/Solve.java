// The answer and the route from Java, through JNA:
//   java -cp /path/to/jna.jar -Djna.library.path=target/release examples/java/Solve.java
import com.sun.jna.IntegerType;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.Structure;
import com.sun.jna.ptr.LongByReference;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;

public final class Solve {
    private static final int NO_ROUTE = 1, TYPE_I32 = 0x104, FLAG_WALLS = 1;
    private static final Dungeon LIBRARY = Native.load("dungeon", Dungeon.class);

    /** size_t, which is neither int nor long everywhere. */
    public static final class Size extends IntegerType {
        private static final long serialVersionUID = 1;

        public Size() {
            this(0);
        }

        public Size(long value) {
            super(Native.SIZE_T_SIZE, value, true);
        }
    }

    @Structure.FieldOrder({"size", "flags", "wallValue", "maxHealth", "threads", "reserved"})
    public static final class Options extends Structure {
        public int size, flags;
        public long wallValue, maxHealth;
        public int threads, reserved;
    }

    public interface Dungeon extends Library {
        int dungeon_route(int[] cells, Size rows, Size cols, int cellType, Pointer strides,
                Options options, byte[] outMoves, Size movesCapacity, LongByReference outHealth);

        String dungeon_status_message(int status);
    }

    record Route(long health, String moves) {}

    /** The least health and its moves, or nothing where there is no route. */
    static Optional<Route> route(int[][] grid, OptionalInt wall) {
        int rows = grid.length, cols = rows == 0 ? 0 : grid[0].length;
        if (Arrays.stream(grid).anyMatch(row -> row.length != cols)) {
            throw new IllegalArgumentException("the rows are ragged");
        }
        int[] cells = Arrays.stream(grid).flatMapToInt(Arrays::stream).toArray();
        var options = new Options();
        options.size = options.size();
        options.flags = wall.isPresent() ? FLAG_WALLS : 0;
        options.wallValue = wall.orElse(0);

        var moves = new byte[Math.max(rows + cols - 2, 0)];
        var health = new LongByReference();
        int status = LIBRARY.dungeon_route(cells, new Size(rows), new Size(cols), TYPE_I32, null,
                options, moves, new Size(moves.length), health);
        if (status < 0) {
            throw new IllegalArgumentException(LIBRARY.dungeon_status_message(status));
        }
        return status == NO_ROUTE
                ? Optional.empty()
                : Optional.of(new Route(health.getValue(), new String(moves, StandardCharsets.US_ASCII)));
    }

    private static void show(String name, int[][] grid, OptionalInt wall) {
        try {
            System.out.println(name + ": " + route(grid, wall)
                    .map(found -> "min health " + found.health() + ", route " + found.moves())
                    .orElse("no route"));
        } catch (IllegalArgumentException error) {
            System.out.println(name + ": error: " + error.getMessage());
        }
    }

    public static void main(String[] arguments) {
        show("classic", new int[][] {{-2, -3, 3}, {-5, -10, 1}, {10, 30, -5}}, OptionalInt.empty());
        show("deep", new int[][] {{-1_000_000_000, -1_000_000_000, -1_000_000_000}}, OptionalInt.empty());
        show("walled", new int[][] {{0, 99}, {99, 0}}, OptionalInt.of(99));
        show("empty", new int[][] {}, OptionalInt.empty());
    }
}
