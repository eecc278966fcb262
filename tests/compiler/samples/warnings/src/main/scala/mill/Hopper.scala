package mill

class Hopper:
  def pour(grain: Option[Int]): Int =
    42
    grain match
      case Some(amount) => amount
