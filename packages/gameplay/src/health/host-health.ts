import { Component } from "@populace/core";

/** Those whose health a host keeps. A hit on one is only told of, and the host says what comes of it. */
export class HostHealth extends Component {
  readonly savedAs = "hostHealth";
  /** Who hit it last, and so is blamed if its health is next set lower. */
  readonly hitBy = this.handles("hitBy");
}
