package mill

class Belt {
  def turn(): Unit = println(1
}
