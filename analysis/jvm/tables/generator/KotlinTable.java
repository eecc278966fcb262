import com.intellij.openapi.util.Disposer;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import kotlin.KotlinVersion;
import org.jetbrains.kotlin.builtins.DefaultBuiltIns;
import org.jetbrains.kotlin.builtins.FunctionTypesKt;
import org.jetbrains.kotlin.builtins.KotlinBuiltIns;
import org.jetbrains.kotlin.cli.common.messages.MessageCollector;
import org.jetbrains.kotlin.cli.jvm.compiler.EnvironmentConfigFiles;
import org.jetbrains.kotlin.cli.jvm.compiler.KotlinCoreEnvironment;
import org.jetbrains.kotlin.cli.jvm.compiler.NoScopeRecordCliBindingTrace;
import org.jetbrains.kotlin.cli.jvm.compiler.TopDownAnalyzerFacadeForJVM;
import org.jetbrains.kotlin.cli.jvm.config.JvmContentRootsKt;
import org.jetbrains.kotlin.config.CommonConfigurationKeys;
import org.jetbrains.kotlin.config.CompilerConfiguration;
import org.jetbrains.kotlin.config.JVMConfigurationKeys;
import org.jetbrains.kotlin.descriptors.*;
import org.jetbrains.kotlin.descriptors.annotations.AnnotationDescriptor;
import org.jetbrains.kotlin.descriptors.annotations.KotlinRetention;
import org.jetbrains.kotlin.incremental.components.NoLookupLocation;
import org.jetbrains.kotlin.name.FqName;
import org.jetbrains.kotlin.name.Name;
import org.jetbrains.kotlin.resolve.DescriptorUtils;
import org.jetbrains.kotlin.resolve.constants.*;
import org.jetbrains.kotlin.resolve.descriptorUtil.DescriptorUtilsKt;
import org.jetbrains.kotlin.resolve.scopes.MemberScope;
import org.jetbrains.kotlin.serialization.deserialization.descriptors.DeserializedClassDescriptor;
import org.jetbrains.kotlin.types.FlexibleTypesKt;
import org.jetbrains.kotlin.types.KotlinType;
import org.jetbrains.kotlin.types.TypeProjection;
import org.jetbrains.kotlin.types.TypeUtils;

/** Writes kotlin.tsv as the compiler resolves the libraries. Arguments: output file, library jars. */
final class KotlinTable {
    private static final Set<String> WITH_MEMBERS = Set.of(
        "kotlin", "kotlin.annotation", "kotlin.collections", "kotlin.comparisons", "kotlin.concurrent",
        "kotlin.io", "kotlin.jvm", "kotlin.math", "kotlin.properties", "kotlin.random", "kotlin.ranges",
        "kotlin.reflect", "kotlin.sequences", "kotlin.system", "kotlin.text", "kotlin.time", "kotlin.uuid");
    private static final Set<String> BUILT_IN =
        Set.of("kotlin", "kotlin.annotation", "kotlin.collections", "kotlin.ranges");
    private static final Set<String> EXTRA_FUNCTIONS =
        Set.of("kotlinx.coroutines.async", "kotlinx.coroutines.launch");
    private static final Set<String> SKIPPED = Set.of("internal", "js");
    private static final Map<ClassKind, String> KINDS =
        Map.of(ClassKind.CLASS, "class", ClassKind.INTERFACE, "interface", ClassKind.ENUM_CLASS, "enum",
               ClassKind.ANNOTATION_CLASS, "annotation", ClassKind.OBJECT, "object");
    private static final int MAX_ARITY = 22;

    private final Table table = new Table();
    private final ModuleDescriptor module;

    // The old front end is deprecated, but it lists a library's declarations with little set-up.
    @SuppressWarnings("deprecation")
    private KotlinTable(List<String> jars) {
        CompilerConfiguration configuration = new CompilerConfiguration();
        configuration.put(CommonConfigurationKeys.MODULE_NAME, "tables");
        configuration.put(CommonConfigurationKeys.MESSAGE_COLLECTOR_KEY,
                          MessageCollector.Companion.getNONE());
        configuration.put(JVMConfigurationKeys.JDK_HOME, new File(System.getProperty("java.home")));
        JvmContentRootsKt.addJvmClasspathRoots(configuration, jars.stream().map(File::new).toList());
        KotlinCoreEnvironment environment = KotlinCoreEnvironment.createForProduction(
            Disposer.newDisposable(), configuration, EnvironmentConfigFiles.JVM_CONFIG_FILES);
        var project = environment.getProject();
        var trace = new NoScopeRecordCliBindingTrace(project);
        var analysis = TopDownAnalyzerFacadeForJVM.analyzeFilesWithJavaIntegration(
            project, List.of(), trace, configuration, environment::createPackagePartProvider);
        module = analysis.getModuleDescriptor();
    }

    public static void main(String[] args) throws IOException {
        KotlinTable generator = new KotlinTable(List.of(args).subList(1, args.length));
        generator.addPackageTree(new FqName("kotlin"));
        generator.addPackage(new FqName("kotlinx.coroutines"));
        // The compiler makes these up on demand, so no package lists them.
        for (int arity = 0; arity <= MAX_ARITY; arity++) {
            generator.addClass(generator.builtIn("kotlin.Function" + arity), true);
            generator.addClass(generator.builtIn("kotlin.reflect.KFunction" + arity), false);
        }
        generator.addClass(generator.builtIn("kotlin.Cloneable"), true);
        generator.table.write(args[0]);
    }

    private ClassDescriptor builtIn(String name) {
        return module.getBuiltIns().getBuiltInClassByFqName(new FqName(name));
    }

    private void addPackageTree(FqName name) {
        addPackage(name);
        for (FqName child : module.getSubPackagesOf(name, any -> true)) {
            if (!SKIPPED.contains(child.shortName().asString())) {
                addPackageTree(child);
            }
        }
    }

    private void addPackage(FqName name) {
        boolean withMembers = WITH_MEMBERS.contains(name.asString());
        MemberScope scope = module.getPackage(name).getMemberScope();
        for (DeclarationDescriptor found : DescriptorUtils.getAllDescriptors(scope)) {
            if (found instanceof ClassifierDescriptor) {
                // Some types are both built-ins and class files; a look-up by name picks one.
                add(scope.getContributedClassifier(found.getName(), NoLookupLocation.FROM_BACKEND),
                    withMembers);
            } else {
                add(found, withMembers || EXTRA_FUNCTIONS.contains(nameOf(found)));
            }
        }
    }

    private void add(DeclarationDescriptor declaration, boolean withMembers) {
        if (!(declaration instanceof MemberDescriptor member) || !member.getVisibility().isPublicAPI() ||
            isRemoved(member)) {
            return;
        }
        if (member instanceof ClassDescriptor type && type.getKind() != ClassKind.ENUM_ENTRY) {
            addClass(type, withMembers);
        } else if (member instanceof TypeAliasDescriptor alias) {
            Table.Row row = rowOf(alias, "typealias");
            row.typeParameters = typeParameters(alias.getDeclaredTypeParameters());
            row.type = render(alias.getExpandedType());
            table.add(row);
        } else if (withMembers && member instanceof CallableMemberDescriptor callable &&
                   callable.getKind().isReal()) {
            addCallable(callable);
        }
    }

    private void addClass(ClassDescriptor type, boolean withMembers) {
        // A companion without its members would make every use of them look wrong.
        if (type.isCompanionObject() && !withMembers) {
            return;
        }
        Collection<DeclarationDescriptor> members =
            DescriptorUtils.getAllDescriptors(type.getUnsubstitutedMemberScope());
        Table.Row row = rowOf(type, kindOf(type));
        boolean open = type.getModality() == Modality.ABSTRACT || type.getModality() == Modality.SEALED;
        row.flag("abstract", row.kind.equals("class") && open);
        row.flag("builtin", isBuiltIn(type));
        row.flag("source", DescriptorUtilsKt.getAnnotationRetention(type) == KotlinRetention.SOURCE);
        row.typeParameters = typeParameters(type.getDeclaredTypeParameters());
        row.type =
            visibleSupertypes(type.getDefaultType()).stream().distinct().collect(Collectors.joining(";"));
        if (type.getValueClassRepresentation() instanceof InlineClassRepresentation<?>) {
            row.flags.add("value");
            row.value = render(DescriptorUtilsKt.getInlineClassRepresentation(type).getUnderlyingType());
        } else if (type.getKind() == ClassKind.ENUM_CLASS && type instanceof
                                                                 DeserializedClassDescriptor stored) {
            // The member scope sorts entries by name; only the metadata keeps their order.
            row.value = stored.getClassProto()
                            .getEnumEntryList()
                            .stream()
                            .map(entry -> stored.getC().getNameResolver().getString(entry.getName()))
                            .collect(Collectors.joining(","));
        }
        table.add(row);
        type.getConstructors().forEach(constructor -> add(constructor, withMembers));
        members.forEach(member -> add(member, withMembers));
    }

    private void addCallable(CallableMemberDescriptor callable) {
        ReceiverParameterDescriptor receiver = callable.getExtensionReceiverParameter();
        if (receiver != null && KotlinBuiltIns.isUnsignedArrayType(receiver.getType())) {
            return;
        }
        Table.Row row = rowOf(callable, kindOf(callable));
        row.flag("protected", callable.getVisibility().normalize() == DescriptorVisibilities.PROTECTED);
        row.flag("suspend", callable instanceof FunctionDescriptor function && function.isSuspend());
        row.receiver = receiver == null ? "" : render(receiver.getType());
        row.parameters = callable.getValueParameters().stream().map(KotlinTable::parameter).toList();
        if (!(callable instanceof ConstructorDescriptor)) {
            row.typeParameters = typeParameters(callable.getTypeParameters());
            row.type = render(callable.getReturnType());
        }
        if (callable instanceof PropertyDescriptor property && property.isConst()) {
            row.flags.add("const");
            row.value = literal(property.getCompileTimeInitializer());
        }
        table.add(row);
    }

    private static String kindOf(MemberDescriptor member) {
        if (member instanceof PropertyDescriptor property) {
            return property.isVar() ? "var" : "val";
        }
        if (!(member instanceof ClassDescriptor type)) {
            return member instanceof ConstructorDescriptor ? "constructor" : "fun";
        }
        return type.isCompanionObject() ? "companion" : KINDS.get(type.getKind());
    }

    private static boolean isBuiltIn(ClassDescriptor type) {
        var id = DescriptorUtilsKt.getClassId(type);
        ModuleDescriptor builtIns = DefaultBuiltIns.getInstance().getBuiltInsModule();
        return BUILT_IN.contains(id.getPackageFqName().asString()) &&
            FindClassInModuleKt.findClassAcrossModuleDependencies(builtIns, id) instanceof
                DeserializedClassDescriptor;
    }

    /** Whether deprecation keeps source from using the declaration at all. */
    private static boolean isRemoved(DeclarationDescriptor declaration) {
        return argument(declaration, "kotlin.Deprecated", "level") instanceof EnumValue level &&
            !level.getEnumEntryName().asString().equals("WARNING") ||
            hasPassed(argument(declaration, "kotlin.DeprecatedSinceKotlin", "errorSince")) ||
            hasPassed(argument(declaration, "kotlin.DeprecatedSinceKotlin", "hiddenSince"));
    }

    private static boolean hasPassed(ConstantValue<?> version) {
        if (!(version instanceof StringValue text) || text.getValue().isEmpty()) {
            return false;
        }
        String[] parts = text.getValue().split("\\.");
        return KotlinVersion.CURRENT.isAtLeast(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]));
    }

    private static ConstantValue<?> argument(DeclarationDescriptor declaration, String annotation,
                                             String name) {
        AnnotationDescriptor found = declaration.getAnnotations().findAnnotation(new FqName(annotation));
        return found == null ? null : found.getAllValueArguments().get(Name.identifier(name));
    }

    private static List<String> visibleSupertypes(KotlinType type) {
        List<String> names = new ArrayList<>();
        for (KotlinType supertype : TypeUtils.getImmediateSupertypes(type)) {
            ClassDescriptor parent = (ClassDescriptor)supertype.getConstructor().getDeclarationDescriptor();
            boolean visible = parent.getVisibility().isPublicAPI() && !isRemoved(parent) &&
                              !nameOf(parent).contains(".internal.");
            List<String> found = visible ? List.of(renderClass(supertype)) : visibleSupertypes(supertype);
            names.addAll(parent.getKind() == ClassKind.INTERFACE ? names.size() : 0, found);
        }
        names.remove("kotlin.Any");
        return names;
    }

    private static String literal(ConstantValue<?> constant) {
        if (!(constant instanceof UnsignedValueConstant<?> && constant.getValue() instanceof Number bits)) {
            return Table.literal(constant.getValue());
        }
        int width = bits instanceof Byte ? 8 : bits instanceof Short ? 16 : bits instanceof Integer ? 32 : 64;
        return Long.toUnsignedString(bits.longValue() & (-1L >>> (64 - width)));
    }

    private static String parameter(ValueParameterDescriptor parameter) {
        if (parameter.getVarargElementType() != null) {
            return render(parameter.getVarargElementType()) + "...";
        }
        // An override inherits its defaults.
        boolean optional =
            parameter.declaresDefaultValue() ||
            parameter.getOverriddenDescriptors().stream().anyMatch(parent -> parameter(parent).endsWith("="));
        return render(parameter.getType()) + (optional ? "=" : "");
    }

    private static List<String> typeParameters(List<TypeParameterDescriptor> parameters) {
        List<String> rendered = new ArrayList<>();
        for (TypeParameterDescriptor parameter : parameters) {
            String bound = render(parameter.getUpperBounds().get(0));
            rendered.add(parameter.getName() + (bound.equals("kotlin.Any?") ? "" : ":" + bound));
        }
        return rendered;
    }

    private static String render(KotlinType declared) {
        KotlinType type = FlexibleTypesKt.lowerIfFlexible(declared);
        if (!FunctionTypesKt.isBuiltinFunctionalType(type)) {
            return renderClass(type) + (type.isMarkedNullable() ? "?" : "");
        }
        KotlinType receiver = FunctionTypesKt.getReceiverTypeFromFunctionType(type);
        String text =
            (receiver == null ? "" : render(receiver) + ".") + "(" +
            String.join(",", arguments(FunctionTypesKt.getValueParameterTypesFromFunctionType(type))) +
            ")->" + render(FunctionTypesKt.getReturnTypeFromFunctionType(type));
        return type.isMarkedNullable() ? "(" + text + ")?" : text;
    }

    private static String renderClass(KotlinType type) {
        ClassifierDescriptor classifier = type.getConstructor().getDeclarationDescriptor();
        String name = classifier instanceof TypeParameterDescriptor ? classifier.getName().asString()
                                                                    : nameOf(classifier);
        return Table.applied(name, arguments(type.getArguments()));
    }

    private static List<String> arguments(List<? extends TypeProjection> arguments) {
        return arguments.stream()
            .map(argument -> argument.isStarProjection() ? "*" : render(argument.getType()))
            .toList();
    }

    private static Table.Row rowOf(DeclarationDescriptor declaration, String kind) {
        return new Table.Row(nameOf(declaration.getContainingDeclaration()), declaration.getName().asString(),
                             kind);
    }

    private static String nameOf(DeclarationDescriptor declaration) {
        return DescriptorUtils.getFqName(declaration).asString();
    }
}
