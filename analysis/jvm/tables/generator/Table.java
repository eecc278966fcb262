import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rows of one table, in the format that ../README.md describes. */
final class Table {
    /** One row. Cells that are left alone come out as "-". */
    static final class Row {
        final String owner;
        final String name;
        final String kind;
        final Set<String> flags = new TreeSet<>();
        List<String> typeParameters = List.of();
        String receiver = "";
        List<String> parameters = List.of();
        String type = "";
        String value = "";

        Row(String owner, String name, String kind) {
            this.owner = owner;
            this.name = name;
            this.kind = kind;
        }

        void flag(String flag, boolean present) {
            if (present) {
                flags.add(flag);
            }
        }
    }

    // Rows are ASCII, so string order is the byte order that the binary search expects.
    private final Set<String> lines = new TreeSet<>();

    void add(Row row) {
        Stream<String> cells = Stream.of(row.owner, row.name, row.kind, String.join(",", row.flags),
                                         String.join(";", row.typeParameters), row.receiver,
                                         String.join(";", row.parameters), row.type, row.value);
        lines.add(cells.map(cell -> cell.isEmpty() ? "-" : cell).collect(Collectors.joining("\t")));
    }

    void write(String path) throws IOException {
        Files.writeString(Path.of(path), String.join("\n", lines) + "\n");
    }

    static String applied(String name, List<String> arguments) {
        return arguments.isEmpty() ? name : name + "<" + String.join(",", arguments) + ">";
    }

    /** Numbers get no suffix, because the row already gives their type. */
    static String literal(Object value) {
        if (value instanceof String text) {
            return quoted(text, '"');
        }
        return value instanceof Character ? quoted(value.toString(), '\'') : value.toString();
    }

    private static String quoted(String text, char quote) {
        StringBuilder out = new StringBuilder().append(quote);
        for (char c : text.toCharArray()) {
            if (c < ' ' || c > '~') {
                out.append(String.format("\\u%04X", (int)c));
            } else if (c == quote || c == '\\' || c == '$') {
                out.append('\\').append(c);
            } else {
                out.append(c);
            }
        }
        return out.append(quote).toString();
    }
}
