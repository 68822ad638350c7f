// The embed again, under the one prefix that a sign-in proxy exempts.
export { default, metadata } from '../../embed/page';
