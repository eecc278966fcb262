import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Usage: StandIns TABLE OUTPUT SOURCE... Writes Kotlin declarations, without behaviour, for the part of the
 * API table that the sources name.
 */
final class StandIns {
    record Row(String owner, String name, String kind, List<String> flags, List<String> variables,
               String receiver, List<String> parameters, String type, String value) {
        static Row parse(String line) {
            String[] cells =
                Stream.of(line.split("\t")).map(cell -> cell.equals("-") ? "" : cell).toArray(String[] ::new);
            return new Row(cells[0], cells[1], cells[2], items(cells[3], ","), items(cells[4], ";"), cells[5],
                           items(cells[6], ";"), cells[7], cells[8]);
        }

        String fullName() {
            return owner + "." + name;
        }

        boolean is(String... kinds) {
            return List.of(kinds).contains(kind);
        }

        boolean isClass() {
            return !is("fun", "val", "var", "constructor", "typealias");
        }
    }

    // The table does not say what overrides what, so each member is declared as if it were new.
    private static final String HEADER =
        "@file:Suppress(\"VIRTUAL_MEMBER_HIDDEN\", \"ABSTRACT_MEMBER_NOT_IMPLEMENTED\", \"ACCIDENTAL_OVERRIDE\", "
        +
        "\"CONFLICTING_JVM_DECLARATIONS\", \"INAPPLICABLE_JVM_NAME\", \"INAPPLICABLE_OPERATOR_MODIFIER\")\n";
    private static final Set<String> OPERATORS =
        Set.of("plus", "minus", "times", "div", "unaryMinus", "invoke", "get", "getValue");
    private static final Pattern WORD = Pattern.compile("\\w+"), API_NAME =
                                                                     Pattern.compile("godot\\.[\\w.]*\\w");

    private final Map<String, List<Row>> rowsByOwner = new TreeMap<>();
    private final Map<String, Row> classes = new TreeMap<>();
    private final Set<String> words = new TreeSet<>(), needed = new TreeSet<>();

    private static List<String> items(String cell, String separator) {
        return cell.isEmpty() ? List.of() : List.of(cell.split(separator));
    }

    private static Stream<String> matches(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(MatchResult::group);
    }

    private List<Row> rowsOf(String owner) {
        return rowsByOwner.getOrDefault(owner, List.of());
    }

    private boolean isWanted(Row row) {
        return row.is("constructor", "companion") || OPERATORS.contains(row.name) ||
            words.contains(row.name) || (row.is("val", "var") && words.contains(getterOf(row)));
    }

    private static String getterOf(Row property) {
        return "get" + Character.toUpperCase(property.name.charAt(0)) + property.name.substring(1);
    }

    private void need(Row row) {
        if (row.isClass() && !needed.add(row.fullName())) {
            return;
        }
        Stream.concat(matches(API_NAME, row.toString()), Stream.of(row.owner))
            .filter(classes::containsKey)
            .forEach(name -> need(classes.get(name)));
        if (row.isClass()) {
            rowsOf(row.fullName()).stream().filter(this::isWanted).forEach(this::need);
        }
    }

    // The table writes a block with a receiver, or one that suspends, as the JVM sees it.
    private static String kotlinType(String type) {
        return type.replaceAll("^kotlin.Function1<(godot.core.\\w+),(.+)>", "$1.() -> $2")
            .replaceAll("kotlin.Function2<([\\w.]+),kotlin.coroutines.Continuation<(.+)>,kotlin.Any\\?>",
                        "suspend $1.() -> $2")
            .replaceAll("java\\.lang\\.(Comparable|Enum|Number|Iterable)\\b", "$1")
            .replaceAll("java\\.util\\.(Collection|List|Map|Set|Iterator)\\b", "Mutable$1");
    }

    private static String variables(Row row) {
        return row.variables.isEmpty() ? "" : "<" + kotlinType(String.join(", ", row.variables)) + ">";
    }

    private static String parameter(String name, String written) {
        String type = kotlinType(written.replaceAll("(\\.\\.\\.)?=?$", ""));
        return (written.contains("...") ? "vararg " : "") + name + ": " + type +
            (written.endsWith("=") ? " = TODO()" : "");
    }

    private static String parameters(Row row) {
        return IntStream.range(0, row.parameters.size())
            .mapToObj(i -> parameter("p" + i, row.parameters.get(i)))
            .collect(Collectors.joining(", ", "(", ")"));
    }

    private boolean hasRow(String owner, String name, String flag) {
        return rowsOf(owner).stream().anyMatch(row -> row.name.equals(name) && row.flags.contains(flag));
    }

    private String member(Row row, Row owner) {
        if (row.is("typealias")) {
            return "typealias " + row.name + variables(row) + " = " + row.type;
        }
        if (row.is("constructor")) {
            // The table shows no constructor's defaults, and only a colour's opacity is ever left out.
            boolean hasOpacity = row.owner.equals("godot.core.Color") && row.parameters.size() == 4;
            return "constructor" + parameters(row).replace(")", hasOpacity ? " = 1)" : ")");
        }
        if (row.flags.contains("const") && !row.value.isEmpty()) {
            return "const val " + row.name + ": " + row.type + " = " + row.value +
                (row.type.equals("kotlin.Float") ? "f" : "");
        }
        boolean isStatic = row.flags.contains("static") || (owner != null && owner.is("companion") &&
                                                            hasRow(owner.owner, row.name, "static"));
        String head = (isStatic                                                             ? "@JvmStatic "
                       : owner != null && owner.is("class") && !row.name.equals("toString") ? "open "
                                                                                            : "") +
                      (row.flags.contains("protected") ? "protected " : "") +
                      (row.flags.contains("suspend") ? "suspend " : "") +
                      (row.is("fun") && OPERATORS.contains(row.name) ? "operator " : "") + row.kind + " " +
                      variables(row) + " " + (row.receiver.isEmpty() ? "" : "(" + row.receiver + ").") + "`" +
                      row.name + "`";
        if (row.is("fun")) {
            boolean hasShorterForms =
                row.parameters.toString().contains("=") && owner != null && !owner.is("interface");
            return (hasShorterForms ? "@JvmOverloads " : "") + head + parameters(row) + ": " +
                kotlinType(row.type) + " = TODO()";
        }
        if (row.owner.equals("godot.core.GodotEnum")) {
            return head + ": " + row.type;
        }
        boolean isRenamed = hasRow(row.owner, row.name + "Property", "java");
        String renaming = isRenamed ? "@JvmName(\"" + row.name + "Property\") " : "";
        return head + ": " + row.type + "\n" + renaming + "get() = TODO()" +
            (row.is("var") ? "\n" + renaming + "set(value) {}" : "");
    }

    // Nor does the table say where an annotation may stand, but what it carries tells.
    private String annotation(Row row) {
        String family = row.name + " " + row.value;
        String targets = family.matches(".*\\b(Script|GodotBaseType)\\b.*") ? "CLASS"
                         : family.matches(".*\\bRegister\\b.*")             ? "FUNCTION"
                                                                : "PROPERTY, AnnotationTarget.FIELD";
        List<String> parameters = new ArrayList<>();
        for (String written : row.parameters) {
            String[] parts = written.split("[:=]", 3);
            String value = parts.length < 3                  ? (parts[1].endsWith("...") ? "[]" : "")
                           : parts[1].startsWith("godot.")   ? parts[1] + "." + parts[2]
                           : parts[1].equals("kotlin.Float") ? parts[2] + "f"
                                                             : parts[2];
            parameters.add(parameter("val " + parts[0], parts[1]) + (value.isEmpty() ? "" : " = " + value));
        }
        return "@Target(AnnotationTarget." + targets + ", AnnotationTarget.ANNOTATION_CLASS) " +
            (row.value.isEmpty() ? "" : "@" + row.value) + "\nannotation class " + row.name + "(" +
            String.join(", ", parameters) + ")";
    }

    private String enumeration(Row row) {
        if (!row.type.contains("GodotEnum")) {
            return "enum class " + row.name + " { " + row.value + " }";
        }
        return "enum class " + row.name + "(override val value: Long) : godot.core.GodotEnum { " +
            row.value.replaceAll("=(-?\\d+)", "($1)") + " }";
    }

    private String supertypes(Row row) {
        List<String> written = new ArrayList<>();
        for (String type : items(row.type, ";")) {
            Row parent = classes.get(type.replaceAll("<.*", ""));
            if (!type.startsWith("kotlin.jvm.")) {
                written.add(kotlinType(type) +
                            (parent != null && parent.is("class") && !row.is("class") ? "()" : ""));
            }
        }
        return written.isEmpty() ? "" : " : " + String.join(", ", written);
    }

    private String declaration(Row row) {
        if (row.is("annotation", "enum")) {
            return row.is("enum") ? enumeration(row) : annotation(row);
        }
        String keyword = row.is("class") ? (row.flags.contains("abstract") ? "abstract class" : "open class")
                         : row.is("companion") ? "companion object"
                                               : row.kind;
        boolean hasBareConstructor =
            rowsOf(row.fullName())
                .stream()
                .anyMatch(member -> member.is("constructor") && member.parameters.isEmpty());
        return (row.flags.contains("base") ? "@godot.annotation.GodotBaseType " : "") + keyword + " " +
            row.name + variables(row) + supertypes(row) + " {\n" +
            (row.is("class") && !hasBareConstructor ? "protected constructor()\n" : "") +
            contents(row.fullName()) + "}";
    }

    // Kotlin may know a companion's static function under another name than Java does.
    private Stream<Row> renamedStatics(Row companion) {
        return rowsOf(companion.owner)
            .stream()
            .filter(
                row
                -> row.is("fun") && row.flags.contains("static") && !row.name.startsWith("get") &&
                       rowsOf(companion.fullName())
                           .stream()
                           .noneMatch(twin -> twin.name.equals(row.name) && !twin.flags.contains("java")));
    }

    private String contents(String name) {
        Row owner = classes.get(name);
        Stream<Row> rows = rowsOf(name).stream().filter(row -> !row.flags.contains("java"));
        if (owner != null && owner.is("companion")) {
            rows = Stream.concat(rows, renamedStatics(owner));
        }
        return rows.filter(row -> row.isClass() ? needed.contains(row.fullName()) : isWanted(row))
            .map(row -> (row.isClass() ? declaration(row) : member(row, owner)) + "\n")
            .collect(Collectors.joining());
    }

    private void read(Path table, List<String> sources) throws IOException {
        for (String line : Files.readAllLines(table)) {
            Row row = Row.parse(line);
            rowsByOwner.computeIfAbsent(row.owner, owner -> new ArrayList<>()).add(row);
            if (row.isClass()) {
                classes.put(row.fullName(), row);
            }
        }
        for (String source : sources) {
            matches(WORD, Files.readString(Path.of(source))).forEach(words::add);
        }
        words.addAll(List.of("GodotBaseType", "GodotEnum", "value"));
    }

    public static void main(String[] arguments) throws IOException {
        StandIns standIns = new StandIns();
        standIns.read(Path.of(arguments[0]), List.of(arguments).subList(2, arguments.length));
        List<String> packages = standIns.rowsByOwner.keySet()
                                    .stream()
                                    .filter(owner -> owner.equals(owner.toLowerCase()))
                                    .toList();
        packages.stream()
            .flatMap(name -> standIns.rowsOf(name).stream())
            .filter(standIns::isWanted)
            .forEach(standIns::need);
        for (String name : packages) {
            Files.writeString(Path.of(arguments[1], name + ".kt"),
                              HEADER + "package " + name + "\n" + standIns.contents(name));
        }
    }
}
