// Goes through every feature with LSP4J, the library under IntelliJ's clients, validating both directions.
// Usage: Lsp4jTour TEMPLATE_FOLDER GAME
import com.google.gson.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.logging.*;
import org.eclipse.lsp4j.*;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.services.*;

public class Lsp4jTour {
    static final int PATIENCE_SECONDS =
        Integer.parseInt(System.getenv().getOrDefault("PATIENCE_SECONDS", "90"));
    static final Lsp4jEditor editor = new Lsp4jEditor();
    static final List<String> complaints = new CopyOnWriteArrayList<>();
    static Lsp4jEditor.Server server;
    static TextDocumentService documents;
    static WorkspaceService workspace;
    static Path game, player, enemy, scene, build;
    static int version;

    static <T> T get(CompletableFuture<T> reply) throws Exception {
        return reply.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    }

    static void expect(Object actual, String... parts) {
        for (String part : parts)
            if (!String.valueOf(actual).contains(part))
                throw new AssertionError("no `" + part + "` in " + actual);
    }

    static void await(String what, Callable<Boolean> condition) throws Exception {
        for (int tries = 0; !condition.call(); tries++, Thread.sleep(20))
            if (tries == PATIENCE_SECONDS * 50)
                throw new AssertionError("waited for " + what + "; got " + editor.diagnostics + editor.news);
    }

    static void awaitNews(String start) throws Exception {
        await(start, () -> editor.news.removeIf(line -> line.startsWith(start)));
    }

    static List<Diagnostic> awaitRules(Path file, String... rules) throws Exception {
        Callable<List<Diagnostic>> grave = ()
            -> editor.diagnostics.getOrDefault(file, List.of())
                   .stream()
                   .filter(each -> each.getSeverity() != DiagnosticSeverity.Information)
                   .toList();
        await(List.of(rules) + " in " + file,
              ()
                  -> grave.call()
                         .stream()
                         .map(each -> each.getCode().getLeft())
                         .toList()
                         .equals(List.of(rules)));
        return grave.call();
    }

    static TextDocumentIdentifier id(Path file) {
        return new TextDocumentIdentifier(file.toUri().toString());
    }

    static Range range(int line, int start, int end) {
        return new Range(new Position(line, start), new Position(line, end));
    }

    static void edit(Path file, Range range, String text) {
        documents.didChange(
            new DidChangeTextDocumentParams(new VersionedTextDocumentIdentifier(id(file).getUri(), ++version),
                                            List.of(new TextDocumentContentChangeEvent(range, text))));
    }

    static List<CodeAction> actions(Path file, Diagnostic diagnostic, String kind) throws Exception {
        var context = new CodeActionContext(List.of(diagnostic), List.of(kind));
        return get(documents.codeAction(new CodeActionParams(id(file), diagnostic.getRange(), context)))
            .stream()
            .map(each -> each.getRight())
            .toList();
    }

    static void apply(Path file, CodeAction action) {
        var edits = new ArrayList<>(action.getEdit().getDocumentChanges().get(0).getLeft().getEdits());
        Collections.reverse(edits);
        edits.forEach(each -> edit(file, each.getRange(), each.getNewText()));
    }

    static void run(Command command) throws Exception {
        get(workspace.executeCommand(new ExecuteCommandParams(command.getCommand(), command.getArguments())));
    }

    static Process start(Path template) throws Exception {
        JsonObject launch =
            JsonParser.parseString(Files.readString(template.resolve("template.json"))).getAsJsonObject();
        JsonParser.parseString(Files.readString(template.resolve("settings.json")))
            .getAsJsonObject()
            .asMap()
            .forEach((key, value) -> editor.settings.add(key.substring("gdjls.".length()), value));
        String command = launch.getAsJsonObject("programArgs").get("default").getAsString();
        Process process =
            new ProcessBuilder(command.split(" ")).redirectError(ProcessBuilder.Redirect.INHERIT).start();
        var launcher = new Launcher.Builder<Lsp4jEditor.Server>()
                           .setLocalService(editor)
                           .setRemoteInterface(Lsp4jEditor.Server.class)
                           .setInput(process.getInputStream())
                           .setOutput(process.getOutputStream())
                           .validateMessages(true)
                           .create();
        launcher.startListening();
        server = launcher.getRemoteProxy();
        documents = server.getTextDocumentService();
        workspace = server.getWorkspaceService();

        var params = new InitializeParams();
        params.setCapabilities(Lsp4jEditor.CAPABILITIES);
        params.setInitializationOptions(Map.of("manualUri", "file:///manual"));
        expect(get(server.initialize(params)).getCapabilities().getPositionEncoding(), "utf-16");
        server.initialized(new InitializedParams());
        awaitNews("registered workspace/didChangeConfiguration");
        // LSP4IJ's folders can come late.
        var folders = new WorkspaceFoldersChangeEvent(List.of(new WorkspaceFolder(id(game).getUri(), "game")),
                                                      List.of());
        workspace.didChangeWorkspaceFolders(new DidChangeWorkspaceFoldersParams(folders));
        expect(awaitRules(player, "non-public-member").get(0).getCodeDescription().getHref(),
               "file:///manual/rules/non-public-member.md");
        for (Path file : List.of(player, enemy, scene, build))
            documents.didOpen(new DidOpenTextDocumentParams(new TextDocumentItem(
                id(file).getUri(), "any", 0, Files.readString(file).replace("\n", "\r\n"))));
        return process;
    }

    static void readScripts() throws Exception {
        var walkSpeed = new Position(8, 28);
        expect(
            get(documents.hover(new HoverParams(id(player), walkSpeed))).getContents().getRight().getValue(),
            "walk_speed: float", "Explicit");
        var everything = new Range(new Position(0, 0), new Position(99, 0));
        expect(get(documents.inlayHint(new InlayHintParams(id(player), everything))), "walk_speed",
               "take_damage");
        expect(get(workspace.symbol(new WorkspaceSymbolParams("hit_points"))), "hit_points", "Enemy.kt");
        expect(get(documents.references(
                   new ReferenceParams(id(player), walkSpeed, new ReferenceContext(false)))),
               "main.tscn");
        expect(get(documents.definition(new DefinitionParams(id(scene), new Position(6, 2)))), "Player.java");
        for (CodeLens lens : get(documents.codeLens(new CodeLensParams(id(player)))))
            run(lens.getCommand());
        expect(editor.news, "Player: 2 properties, 1 signal, 1 function; 1 missing", "main.tscn:7");
        expect(get(server.report(Map.of("textDocument", id(enemy)))), "\"godotName\":\"hit_points\"");
        expect(get(server.explain(Map.of("name", "mana"))), "\"outcome\":\"missing\"");
        expect(get(server.status(Map.of())), "\"state\":\"never-built\"");
    }

    static void fixFaults() throws Exception {
        edit(enemy, range(8, 22, 22), "private ");
        Diagnostic hidden = awaitRules(enemy, "non-public-member").get(0);
        expect(hidden.getRange(), range(8, 34, 43).toString());
        List<CodeAction> fixes = actions(enemy, hidden, "quickfix");
        expect(fixes.stream().map(CodeAction::getTitle).toList(), "Make `hitPoints` public",
               "Ignore `non-public-member` here");
        apply(enemy, fixes.get(0));
        awaitRules(enemy);

        edit(enemy, range(9, 0, 0), "    var seen = godot.core.Signal0(\"seen\")\r\n");
        apply(enemy, actions(enemy, awaitRules(enemy, "mutable-signal").get(0), "source.fixAll").get(0));
        awaitRules(enemy);

        edit(scene, range(7, 0, 0), "stamina = 2\r\n");
        expect(awaitRules(scene, "lost-value").get(0).getRelatedInformation(), "Player.java");
        edit(scene, new Range(new Position(6, 0), new Position(8, 0)), "");
        awaitRules(scene);
        awaitNews("refresh lenses");
    }

    static void complete() throws Exception {
        for (String[] trial : new String[][] {{"@", "import godot.annotation.Register"},
                                              {"fun f() = godot.api.Input.isActionPressed(\"\")", "jump"}}) {
            edit(enemy, range(11, 0, 0), trial[0] + "\r\n");
            var cursor = new Position(11, trial[0].replace("\")", "").length());
            expect(get(documents.completion(new CompletionParams(id(enemy), cursor))), trial[1]);
            edit(enemy, new Range(new Position(11, 0), new Position(12, 0)), "");
        }
    }

    static void changeMode() throws Exception {
        editor.settings.addProperty("mode", "automatic");
        editor.settings.addProperty("inlayHints", false);
        workspace.didChangeConfiguration(new DidChangeConfigurationParams(Map.of()));
        Diagnostic mismatch = awaitRules(build, "automatic-mode", "mode-mismatch").get(1);
        expect(mismatch.getRelatedInformation(), "Enemy.flee");
        awaitNews("refresh hints");
        run(actions(build, mismatch, "quickfix").get(0).getCommand());
        awaitRules(build);
    }

    static void buildAndCancel() throws Exception {
        Files.writeString(game.resolve(".hold"), "");
        run(new Command("", "gdjls.checkErrors"));
        awaitNews("asked May gdjls run Gradle");
        awaitNews("progress begin");
        server.cancelProgress(new WorkDoneProgressCancelParams(editor.progress.getToken()));
        awaitNews("progress end");
        Files.delete(game.resolve(".hold"));

        Files.writeString(game.resolve(".failure"),
                          "e: " + id(enemy).getUri() + ":11:9 Unresolved reference 'nope'.\n");
        run(new Command("", "gdjls.fullBuild"));
        awaitRules(enemy, "compile-error");
        Files.delete(game.resolve(".failure"));
        Files.writeString(enemy, "// Saved.\n", StandardOpenOption.APPEND);
        documents.didSave(new DidSaveTextDocumentParams(id(enemy)));
        awaitRules(enemy);

        // Whether or not the cancellation is in time, LSP4J complains of a second reply.
        server.report(Map.of()).cancel(true);
    }

    static void tour(Path template) throws Exception {
        Process process = start(template);
        readScripts();
        fixFaults();
        complete();
        changeMode();
        buildAndCancel();
        documents.didClose(new DidCloseTextDocumentParams(id(player)));
        Files.delete(player);
        workspace.didChangeWatchedFiles(new DidChangeWatchedFilesParams(
            List.of(new FileEvent(id(player).getUri(), FileChangeType.Deleted))));
        awaitRules(player);
        get(server.shutdown());
        server.exit();
        await("a clean exit", () -> !process.isAlive() && process.exitValue() == 0);
        editor.news.stream().filter(line -> line.startsWith("Error")).forEach(complaints::add);
    }

    public static void main(String[] arguments) {
        // LSP4J drops an invalid message with no more than a warning.
        Logger.getLogger("").addHandler(new StreamHandler() {
            @Override
            public void publish(LogRecord record) {
                if (record.getLevel().intValue() >= Level.WARNING.intValue())
                    complaints.add(record.getMessage());
            }
        });
        game = Path.of(arguments[1]);
        player = game.resolve("src/main/java/game/Player.java");
        enemy = game.resolve("src/main/kotlin/game/Enemy.kt");
        scene = game.resolve("main.tscn");
        build = game.resolve("build.gradle.kts");
        try {
            tour(Path.of(arguments[0]));
        } catch (Exception | AssertionError failure) {
            failure.printStackTrace();
            complaints.add("the tour did not finish");
        }
        complaints.forEach(System.err::println);
        System.exit(complaints.isEmpty() ? 0 : 1);
    }
}
