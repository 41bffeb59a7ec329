import { Component } from "@populace/core";

/** Those who are putting rounds in a gun just now, which their enemies may weigh. */
export class Reloading extends Component {
  readonly savedAs = "reloading";
}
