package mx.enumsacross;

import godot.annotation.Export;
import godot.annotation.Script;
import godot.api.Resource;

@Script
public class Tome extends Resource {
    @Export public School school = School.WHITE;
}
