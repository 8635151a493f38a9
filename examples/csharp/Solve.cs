// The route through one field of a struct array, as a Unity script would ask for it. It needs no
// unsafe code. In Unity, put the library in Assets/Plugins and log instead of printing.
using System;
using System.Runtime.InteropServices;
using System.Text;

[StructLayout(LayoutKind.Sequential)]
struct Tile
{
    public float Light;
    public short Damage;
    public byte Sprite;
}

static class Dungeon
{
    public const short Wall = short.MaxValue;
    const int NoRoute = 1;
    const uint TypeI16 = 0x102, FlagWalls = 1, FlagCosts = 2;

    [StructLayout(LayoutKind.Sequential)]
    struct Options
    {
        public uint Size, Flags;
        public long WallValue, MaxHealth;
        public uint Threads, Reserved;
    }

    [DllImport("dungeon", CallingConvention = CallingConvention.Cdecl)]
    static extern int dungeon_route(IntPtr cells, UIntPtr rows, UIntPtr cols, uint cellType,
        IntPtr[] strides, ref Options options, [Out] byte[] moves, UIntPtr capacity, out long health);

    // IntPtr, never string: the runtime would free the library's static text, and crash.
    [DllImport("dungeon", CallingConvention = CallingConvention.Cdecl)]
    static extern IntPtr dungeon_status_message(int status);

    /// <summary>Finds the least health and its moves. Returns false where there is no route.</summary>
    public static bool TryRoute(Tile[,] tiles, out long health, out string route)
    {
        int rows = tiles.GetLength(0), cols = tiles.GetLength(1), size = Marshal.SizeOf<Tile>();
        var strides = new[] { (IntPtr)((long)cols * size), (IntPtr)size };
        var options = new Options { Size = 32, Flags = FlagWalls | FlagCosts, WallValue = Wall };
        var moves = new byte[Math.Max(rows + cols - 2, 0)];
        // Pinned, the tiles are read where they lie.
        GCHandle pin = GCHandle.Alloc(tiles, GCHandleType.Pinned);
        try
        {
            IntPtr first = pin.AddrOfPinnedObject() + (int)Marshal.OffsetOf<Tile>(nameof(Tile.Damage));
            int status = dungeon_route(first, (UIntPtr)rows, (UIntPtr)cols, TypeI16, strides,
                ref options, moves, (UIntPtr)moves.Length, out health);
            if (status < 0)
                throw new InvalidOperationException(Marshal.PtrToStringAnsi(dungeon_status_message(status)));
            route = status == NoRoute ? null : Encoding.ASCII.GetString(moves);
            return status != NoRoute;
        }
        finally
        {
            pin.Free();
        }
    }
}

static class Program
{
    static void Show(string name, short[,] damages)
    {
        var tiles = new Tile[damages.GetLength(0), damages.GetLength(1)];
        for (int row = 0; row < tiles.GetLength(0); row++)
            for (int col = 0; col < tiles.GetLength(1); col++)
                tiles[row, col] = new Tile { Light = 0.5f, Damage = damages[row, col], Sprite = 7 };
        try
        {
            bool found = Dungeon.TryRoute(tiles, out long health, out string route);
            Console.WriteLine(found ? $"{name}: min health {health}, route {route}" : $"{name}: no route");
        }
        catch (InvalidOperationException error)
        {
            Console.WriteLine($"{name}: error: {error.Message}");
        }
    }

    static void Main()
    {
        Show("classic", new short[,] { { 2, 3, -3 }, { 5, 10, -1 }, { -10, -30, 5 } });
        Show("walled", new short[,] { { 0, Dungeon.Wall }, { Dungeon.Wall, 0 } });
        Show("empty", new short[0, 0]);
    }
}
