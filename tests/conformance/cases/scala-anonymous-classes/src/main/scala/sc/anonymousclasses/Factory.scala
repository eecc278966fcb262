package sc.anonymousclasses

import godot.annotation.Register
import godot.annotation.Script
import godot.annotation.Visible
import godot.api.Node
import godot.api.Node2D
import godot.api.Timer

trait Listener:
  def heard(text: String): Unit

@Script
class Factory extends Node:
  private val listener = new Listener:
    @Register def heard(text: String): Unit = ()

  @Visible var helper = new Node2D:
    override def _ready(): Unit = ()

  @Register def make(): Node = new Timer { setOneShot(true) }
