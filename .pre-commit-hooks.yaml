# Both run the gdjls on the PATH.
- id: gdjls
  name: gdjls
  description: Checks the Godot-JVM scripts and scenes that are being committed.
  entry: gdjls check
  language: system
  files: '\.(kt|kts|java|scala|gradle|tscn|tres)$|(^|/)(project\.godot|gdjls\.json|gradle\.properties|libs\.versions\.toml)$'
  require_serial: true # Each run reads the whole project.

- id: gdjls-project
  name: gdjls (whole project)
  description: Checks the whole game, so it also finds what a commit breaks in files that it leaves alone.
  entry: gdjls check
  language: system
  pass_filenames: false
  always_run: true # A commit that only deletes a script names no file.
