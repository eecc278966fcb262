package mill

class Stone:
  val weight: Int = "heavy"
  val sign = "🌊é" + current
  val tabbed =	flow
  def grind(by: Int): Unit = ()
  def grind(by: String): Unit = ()
  def run(): Unit =
    grind(2.5)
    this.halt()
    val sacks: String = List(1,
      2)
