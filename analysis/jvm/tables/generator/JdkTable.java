import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import javax.tools.ToolProvider;

/** Writes jdk.tsv from the running JDK. Arguments: scanned-types.tsv, output file. */
final class JdkTable {
    private static final Set<String> WITH_MEMBERS =
        Set.of("java.lang", "java.util", "java.util.function", "java.util.concurrent.atomic", "java.math",
               "java.time", "java.io.File");
    private static final Map<ElementKind, String> KINDS =
        Map.of(ElementKind.INTERFACE, "interface", ElementKind.ENUM, "enum", ElementKind.ANNOTATION_TYPE,
               "annotation");
    private static final String ANY = "kotlin.Any";
    private static final Map<String, String> KOTLIN_NAMES =
        Map.of("java.lang.Object", ANY, "java.lang.String", "kotlin.String", "java.lang.Boolean",
               "kotlin.Boolean?", "java.lang.Byte", "kotlin.Byte?", "java.lang.Character", "kotlin.Char?",
               "java.lang.Short", "kotlin.Short?", "java.lang.Integer", "kotlin.Int?", "java.lang.Long",
               "kotlin.Long?", "java.lang.Float", "kotlin.Float?", "java.lang.Double", "kotlin.Double?");

    private final Table table = new Table();
    private final Map<String, String> scanned = new HashMap<>();
    private final Elements elements;
    private final Types types;

    private JdkTable() {
        // Unlike reflection, javac's model tells compile-time constants from other final fields.
        JavacTask task =
            (JavacTask)ToolProvider.getSystemJavaCompiler().getTask(null, null, null, null, null, null);
        elements = task.getElements();
        types = task.getTypes();
    }

    public static void main(String[] args) throws IOException {
        JdkTable generator = new JdkTable();
        for (String line : Files.readAllLines(Path.of(args[0]))) {
            String[] cells = line.split("\t");
            generator.scanned.put(cells[0], cells[1]);
        }
        generator.addTypes();
        generator.table.write(args[1]);
    }

    private void addTypes() {
        for (String name : Object.class.getModule().getPackages()) {
            if (name.startsWith("java.")) {
                PackageElement owner = elements.getPackageElement(name);
                for (TypeElement type : ElementFilter.typesIn(owner.getEnclosedElements())) {
                    if (isVisible(type)) {
                        addType(type, WITH_MEMBERS.contains(name) || WITH_MEMBERS.contains(type.toString()));
                    }
                }
            }
        }
        // The scan also meets types that are not public or not in java.base.
        for (String name : List.copyOf(scanned.keySet())) {
            if (scanned.containsKey(name)) {
                addType(elements.getTypeElement(name), false);
            }
        }
    }

    private void addType(TypeElement type, boolean withMembers) {
        String kind = KINDS.getOrDefault(type.getKind(), "class");
        Table.Row row =
            new Table.Row(type.getEnclosingElement().toString(), type.getSimpleName().toString(), kind);
        row.flag("abstract", kind.equals("class") && has(type, Modifier.ABSTRACT));
        Retention retention = type.getAnnotation(Retention.class);
        row.flag("source", retention != null && retention.value() == RetentionPolicy.SOURCE);
        String scanFlags = scanned.remove(type.toString());
        if (scanFlags != null) {
            row.flags.addAll(List.of(scanFlags.split(",")));
        }
        row.typeParameters = typeParameters(type);
        row.type = visibleSupertypes(type.asType()).stream().distinct().collect(Collectors.joining(";"));
        row.value = type.getEnclosedElements()
                        .stream()
                        .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
                        .map(Element::getSimpleName)
                        .collect(Collectors.joining(","));
        table.add(row);

        for (TypeElement nested : ElementFilter.typesIn(type.getEnclosedElements())) {
            if (isVisible(nested)) {
                addType(nested, withMembers);
            }
        }
        if (withMembers) {
            for (Element member : elements.getAllMembers(type)) {
                // A hidden superclass has no row, so its members (StringBuilder.length) move down.
                Element declarer = member.getEnclosingElement();
                if (isVisible(member) && (declarer.equals(type) || !isVisible(declarer))) {
                    addMember(type, member);
                }
            }
        }
    }

    private List<String> visibleSupertypes(TypeMirror type) {
        List<String> names = new ArrayList<>();
        for (TypeMirror supertype : types.directSupertypes(type)) {
            Element parent = types.asElement(supertype);
            if (isVisible(parent) && parent.toString().startsWith("java.")) {
                names.add(render(supertype));
            } else {
                names.addAll(visibleSupertypes(supertype));
            }
        }
        names.remove(ANY);
        return names;
    }

    private void addMember(TypeElement owner, Element member) {
        String kind;
        if (member.getKind() == ElementKind.FIELD) {
            kind = has(member, Modifier.FINAL) ? "val" : "var";
        } else if (member instanceof ExecutableElement) {
            kind = member.getKind() == ElementKind.CONSTRUCTOR ? "constructor" : "fun";
        } else {
            return;
        }
        Table.Row row = new Table.Row(owner.toString(), member.getSimpleName().toString(), kind);
        row.flag("static", has(member, Modifier.STATIC));
        row.flag("protected", has(member, Modifier.PROTECTED));
        if (member instanceof ExecutableElement method) {
            row.typeParameters = typeParameters(method);
            row.parameters = parameters(method);
            row.type = kind.equals("fun") ? render(method.getReturnType()) : "";
        } else if (member instanceof VariableElement field) {
            row.type = render(field.asType());
            if (field.getConstantValue() != null) {
                row.flags.add("const");
                row.value = Table.literal(field.getConstantValue());
            }
        }
        table.add(row);
    }

    private static List<String> parameters(ExecutableElement method) {
        List<String> rendered = new ArrayList<>();
        for (VariableElement parameter : method.getParameters()) {
            TypeMirror type = parameter.asType();
            boolean vararg = method.isVarArgs() && rendered.size() == method.getParameters().size() - 1;
            rendered.add(vararg ? render(((ArrayType)type).getComponentType()) + "..." : render(type));
        }
        return rendered;
    }

    private static List<String> typeParameters(Parameterizable owner) {
        List<String> rendered = new ArrayList<>();
        for (var parameter : owner.getTypeParameters()) {
            String bound = parameter.getBounds().isEmpty() ? ANY : render(parameter.getBounds().get(0));
            rendered.add(parameter + (bound.equals(ANY) ? "" : ":" + bound));
        }
        return rendered;
    }

    private static String render(TypeMirror type) {
        String text = type.toString();
        switch (type.getKind()) {
        case VOID:
            return "kotlin.Unit";
        case TYPEVAR:
            return text;
        case ARRAY:
            TypeMirror element = ((ArrayType)type).getComponentType();
            return element.getKind().isPrimitive() ? render(element) + "Array"
                                                   : "kotlin.Array<" + render(element) + ">";
        case WILDCARD:
            WildcardType wildcard = (WildcardType)type;
            TypeMirror bound =
                wildcard.getExtendsBound() != null ? wildcard.getExtendsBound() : wildcard.getSuperBound();
            return bound == null ? "*" : render(bound);
        case DECLARED:
            DeclaredType declared = (DeclaredType)type;
            String name = declared.asElement().toString();
            List<String> arguments = declared.getTypeArguments().stream().map(JdkTable::render).toList();
            return Table.applied(KOTLIN_NAMES.getOrDefault(name, name), arguments);
        default:
            return "kotlin." + Character.toUpperCase(text.charAt(0)) + text.substring(1);
        }
    }

    private static boolean isVisible(Element element) {
        return has(element, Modifier.PUBLIC) || has(element, Modifier.PROTECTED);
    }

    private static boolean has(Element element, Modifier modifier) {
        return element.getModifiers().contains(modifier);
    }
}
