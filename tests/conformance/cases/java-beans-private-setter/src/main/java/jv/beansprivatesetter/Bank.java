package jv.beansprivatesetter;

import godot.annotation.Script;
import godot.annotation.Visible;
import godot.api.Node;

@Script
public class Bank extends Node {
    @Visible private int balance;
    @Visible private int debt;
    public int getBalance() { return balance; }
    private void setBalance(int balance) { this.balance = balance; }
    public int getDebt() { return debt; }
    protected void setDebt(int debt) { this.debt = debt; }
}
